package live

import (
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"terraform-provider-zvirt/acceptance/edits"
	"terraform-provider-zvirt/acceptance/harness"
)

var (
	chosenEdits = flag.String("edits", "", "make the edits whose ROW/EDIT/MODE matches this regular expression, instead of a fixed share")
	everyMode   = flag.Bool("every-mode", false, "make each edit plainly, from a saved plan and at -parallelism=1, instead of in one way")
	firstSeed   = flag.Uint64("seed", 1, "the seed of the first walk")
	walks       = flag.Uint64("walks", 2, "how many walks to take")
	strides     = flag.Int("strides", 8, "how many times a walk edits its manifest")
)

// editsOfAPair is the size of the fixed share.
const editsOfAPair = 2

func lot(text string) int { return int(crc32.ChecksumIEEE([]byte(text)) >> 1) }

// stage returns an empty stage. On a simulator, the lot chooses its CLI.
func (s *scenario) stage(lot int) *edits.Stage {
	s.open()
	if !*live {
		s.CLI = []harness.CLI{harness.Terraform, harness.Tofu}[lot%2]
	}
	return edits.Open(edits.Stage{
		T: s.witness, Workspace: s.Workspace, API: target.api, SDN: target.simulatedSDN, Locals: s.locals, VMLines: target.usualLines(),
	})
}

// trialOfEdit is an edit in one mode.
type trialOfEdit struct {
	edits.Edit
	mode edits.Mode
}

// trialsOf lists what the flags choose of a pair, in one round of modes.
func trialsOf(p edits.Pair, round int, chosen *regexp.Regexp) (trials []trialOfEdit) {
	all := p.Edits()
	share := rand.New(rand.NewPCG(uint64(lot(p.Name)), 0)).Perm(len(all))[:editsOfAPair]
	for i, e := range all {
		if *live && p.LeavesWiring(e) { // the next row needs the spare host bare
			continue
		}
		mode := edits.Modes[(lot(p.Name)+i+round)%len(edits.Modes)]
		if chosen.MatchString(fmt.Sprintf("%s/%s/%s", p.Name, e, mode)) && (*chosenEdits != "" || slices.Contains(share, i)) {
			trials = append(trials, trialOfEdit{e, mode})
		}
	}
	return trials
}

func TestPairs(t *testing.T) {
	t.Parallel()
	target.require(t, target.account, "Pairs", needs{administrator: true})
	chosen, err := regexp.Compile(*chosenEdits)
	if err != nil {
		t.Fatal(err)
	}
	pairs := slices.DeleteFunc(edits.Pairs(), func(p edits.Pair) bool { return p.NeedsSDN() && target.simulatedSDN == nil })
	for round := range edits.Modes {
		for _, p := range pairs {
			if trials := trialsOf(p, round, chosen); len(trials) > 0 && (round == 0 || *everyMode) {
				t.Run(p.Name, func(t *testing.T) { editPair(t, p, trials) })
			}
		}
	}
}

// editPair makes each edit on what the last has left. After a failure it starts afresh.
func editPair(t *testing.T, p edits.Pair, trials []trialOfEdit) {
	if p.NeedsUpload() {
		target.require(t, target.account, "Pair: "+p.Name, needs{variables: []variable{upload}})
	}
	if p.NeedsEnforcedQuotas() {
		target.require(t, target.account, "Pair: "+p.Name, needs{variables: []variable{quotaCluster}})
	}
	if p.NeedsLUN() {
		target.require(t, target.account, "Pair: "+p.Name, needs{variables: []variable{freeLUN}})
	}
	if p.NeedsSpares() {
		target.require(t, target.account, "Pair: "+p.Name, needs{variables: []variable{spareHosts}})
	}
	if p.NeedsStorage() {
		target.require(t, target.account, "Pair: "+p.Name, needs{variables: []variable{spareNFS}})
	}
	s := target.begin(t, target.account, "Pair", 2)
	if p.NeedsSpares() && *live {
		s.takeSpares()
	} else if p.NeedsSpares() { // a simulator has a host at any address, so no row waits for another
		s.locals["spare_host1"], s.locals["spare_path"] = s.prefix+"spare.example.com", "/exports/"+s.prefix+"spare"
	}
	if s.usesSDN = p.NeedsSDN(); p.NeedsEnforcedQuotas() {
		for _, local := range []string{"datacenter", "cluster", "data"} {
			s.locals[local] = s.locals["quota_"+local]
		}
	}
	if p.NeedsLUN() {
		s.takeLUN()
	}
	var stage *edits.Stage
	var manifest edits.Manifest
	for _, trial := range trials {
		name := fmt.Sprintf("%s/%s/%s", p.Name, trial.Edit, trial.mode)
		s.check(name, func() {
			if stage == nil {
				stage, manifest = s.stage(lot(p.Name)), p.Start()
			}
			var err error
			if manifest, err = stage.Edit(p, trial.Edit, manifest, trial.mode); err != nil {
				s.Errorf("%s: %v\nTo repeat it: -run TestPairs -every-mode -edits ^%s", name, err, name)
				s.must(target.sweep(s.prefix, s.usesSDN))
				stage = nil
			}
		})
	}
	if stage != nil { // only the state knows the disks of a clone whose template is gone
		s.check(p.Name+"/destroyed", func() {
			s.Write("")
			s.Must("apply", "-auto-approve")
		})
	}
}

func TestWalks(t *testing.T) {
	t.Parallel()
	target.require(t, target.account, "Walks", needs{administrator: true})
	for seed := *firstSeed; seed < *firstSeed+*walks; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s := target.begin(t, target.account, "Walk", 3)
			s.usesSDN = target.simulatedSDN != nil
			s.check(fmt.Sprintf("seed %d, %d strides", seed, *strides), func() {
				stage := s.stage(int(seed / 2))
				for i, stride := range edits.Walk(seed, *strides, s.usesSDN) {
					if err := stage.Try(stride.Change, stride.Mode); err != nil {
						s.Fatalf("seed %d, stride %d (%s), %s: %v\nTo repeat it: -run TestWalks -walks 1 -seed %[1]d -strides %[6]d",
							seed, i, stride.Story, stride.Mode, err, *strides)
					}
				}
			})
		})
	}
}
