package protocol

import (
	"flag"
	"fmt"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator"
)

var (
	sweepSeed = flag.Uint64("seed", 1, "picks the share of the sweep that is tried, and its pairs of faults")
	oneIn     = flag.Int("share", usualShare, "try one trial of the sweep in so many; 1 is all")
	pairCount = flag.Int("pairs", 120, "how many pairs of faults to try")
)

// usualShare is that of CI. With it or a larger one, each fault is tried on each resource.
const usualShare = 4

// These are how many times fewer trials are made with -short, and under the race detector, where each takes eight times as long.
const shortThinning, raceThinning = 40, 10

// trial is one step of a life, with what goes wrong in it.
type trial struct {
	step  int
	blows []blow
}

// dice are the same for a test in every run with the same seed.
func dice(t *testing.T) *rand.Rand {
	name := fnv.New64a()
	name.Write([]byte(t.Name()))
	return rand.New(rand.NewPCG(*sweepSeed, name.Sum64()))
}

func thinning() int {
	switch {
	case testing.Short():
		return shortThinning
	case harness.Slowdown > 1:
		return raceThinning
	default:
		return 1
	}
}

// singles aims each fault at each request of each step that it suits, and returns a share of each fault's trials.
// Only in a smaller share than the usual one can that be none.
func singles(t *testing.T, faults []fault, steps [][]simulator.Request) (share []trial) {
	random, stride := dice(t), *oneIn*thinning()
	for _, f := range faults {
		var all []trial
		for step, requests := range steps {
			for i, request := range requests {
				if f.suits(request) {
					all = append(all, trial{step, []blow{{f, i}}})
				}
			}
		}
		random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		roundUp := stride - 1
		if testing.Short() || *oneIn > usualShare {
			roundUp = random.IntN(stride)
		}
		share = append(share, all[:(len(all)+roundUp)/stride]...)
	}
	return share
}

// pairs draws a fault that the provider survives, and a second one within the next few requests, while the provider
// deals with the first. It draws the fault before the request, so that writes, which are few, get their turn.
func pairs(t *testing.T, faults []fault, steps [][]simulator.Request) (drawn []trial) {
	const reach = 6
	for random := dice(t); len(drawn) < *pairCount/thinning(); {
		first, second, step := faults[random.IntN(len(faults))], faults[random.IntN(len(faults))], random.IntN(len(steps))
		atCommand := random.IntN(2) == 0
		var targets []int
		for i, request := range steps[step] {
			if first.suits(request) && (isCommand(request) || !atCommand) {
				targets = append(targets, i)
			}
		}
		if len(targets) > 0 && !first.isAmong(deaths...) {
			at := targets[random.IntN(len(targets))]
			drawn = append(drawn, trial{step, []blow{{first, at}, {second, at + 1 + random.IntN(reach)}}})
		}
	}
	return drawn
}

func (f fault) isAmong(faults ...fault) bool {
	return slices.ContainsFunc(faults, func(other fault) bool { return other.name == f.name })
}

func (tr trial) title(steps [][]simulator.Request) string {
	title := fmt.Sprintf("step %d, %s", tr.step+1, tr.blows[0].title(steps[tr.step]))
	for _, next := range tr.blows[1:] {
		title += ", then " + next.String()
	}
	return title
}

// tally counts the trials of each sort.
type tally struct {
	sync.Mutex
	counts map[string]int
}

var tried = tally{counts: map[string]int{}}

func (t *tally) add(sort string) {
	t.Lock()
	defer t.Unlock()
	t.counts[sort]++
}

func (t *tally) String() string {
	var lines strings.Builder
	for _, sort := range slices.Sorted(maps.Keys(t.counts)) {
		fmt.Fprintf(&lines, "%6d trials %s\n", t.counts[sort], sort)
	}
	return lines.String()
}
