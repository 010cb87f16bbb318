package contract

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// attempts bounds how often a case starts again because the work that it wanted to catch was already over.
const attempts = 10

// Outcome is how a case ended.
type Outcome string

// The outcomes.
const (
	Passed  Outcome = "passed"
	Failed  Outcome = "failed"
	Skipped Outcome = "skipped"
)

// Result is the end of one case.
type Result struct {
	Case    string
	Outcome Outcome
	// Reasons are the replies that differed, or the variables that a skipped case needs.
	Reasons []string
	// Checks counts the replies that were compared with an expectation.
	Checks int

	met []exchange
}

// clause is one case of the contract.
type clause struct {
	name  string
	run   func(*script)
	needs []setting
}

func about(name string, run func(*script), needs ...setting) clause { return clause{name, run, needs} }

// clauses has the slow subjects first, so that a run does not end in waiting for one of them.
func clauses() []clause {
	return slices.Concat(
		provisionClauses, statelessClauses, snapshotClauses, initializationClauses, templateClauses, diskClauses,
		transferClauses, powerClauses, attachmentClauses, nextRunClauses, limitedClauses,
		quotaClauses, vmClauses, nicClauses, networkClauses, protocolClauses,
		bulkClauses, copyClauses, poolClauses, tuningClauses, presetClauses, policyClauses,
		inventoryClauses, permissionClauses, affinityClauses, tagClauses, sessionClauses,
	)
}

// Run checks the site's engine, with a subtest for each case, and returns when all have ended and what they made is
// deleted. Once ctx ends, the cases under way stop and clean up, and the others are skipped.
func Run(ctx context.Context, t *testing.T, site Site) []Result {
	site.Patience = cmp.Or(site.Patience, 10*time.Minute)
	engine, err := connect(ctx, site)
	if err != nil {
		t.Error(err)
		return []Result{{Case: "connecting", Outcome: Failed, Reasons: []string{err.Error()}}}
	}
	defer engine.close(ctx)

	all := clauses()
	results := make([]Result, len(all))
	// Not t.Parallel: a case waits for the engine, so the number of this machine's cores is the wrong limit.
	turns := make(chan struct{}, cmp.Or(site.Parallel, 6))
	var running sync.WaitGroup
	for i, c := range all {
		turns <- struct{}{}
		running.Go(func() {
			defer func() { <-turns }()
			t.Run(c.name, func(t *testing.T) {
				results[i] = engine.check(ctx, t, c, fmt.Sprintf("%sc%d", site.Prefix, i))
				results[i].report(t)
			})
		})
	}
	running.Wait()
	return slices.DeleteFunc(results, func(r Result) bool { return r.Case == "" }) // those that -run left out
}

func (e *engine) check(ctx context.Context, t *testing.T, c clause, name string) Result {
	if ctx.Err() != nil {
		return Result{Case: c.name, Outcome: Skipped, Reasons: []string{"interrupted"}}
	}
	for _, needed := range c.needs {
		if !e.site.offers(needed) {
			return Result{Case: c.name, Outcome: Skipped, Reasons: []string{"set " + string(needed)}}
		}
	}
	for attempt := 1; ; attempt++ {
		s := e.newScript(ctx, fmt.Sprintf("%s-%d", name, attempt))
		s.play(c.run)
		leftovers := s.cleanUp()
		if s.tooLate && attempt < attempts && len(leftovers) == 0 {
			t.Logf("starting again after: %s", s.problems[len(s.problems)-1])
			continue
		}
		result := Result{Case: c.name, Outcome: Passed, Checks: len(s.met), met: s.met}
		if result.Reasons = append(s.problems, leftovers...); len(result.Reasons) > 0 {
			result.Outcome = Failed
		}
		return result
	}
}

func (r Result) report(t *testing.T) {
	switch reasons := strings.Join(r.Reasons, "\n"); r.Outcome {
	case Skipped:
		t.Skip(reasons)
	case Failed:
		t.Error("\n" + reasons)
	case Passed:
	}
}
