package live

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/harness"
)

// restartWarning is the plan's announcement of a restart.
const restartWarning = "VM will be restarted"

// findings are texts by the address of the resource that they are about, or by "" if they are about none.
type findings map[string][]string

func (f findings) add(address string, texts ...string) {
	if len(texts) > 0 {
		f[address] = append(f[address], texts...)
	}
}

func (f findings) has(address, phrase string) bool {
	return slices.ContainsFunc(f[address], func(text string) bool { return strings.Contains(text, phrase) })
}

func (f findings) String() string {
	var lines []string
	for _, address := range slices.Sorted(maps.Keys(f)) {
		for _, text := range f[address] {
			lines = append(lines, strings.TrimPrefix(address+": "+text, ": "))
		}
	}
	return strings.Join(lines, "\n")
}

// run runs a command that writes, such as apply. It adds to the warnings, and returns the errors.
func (s *scenario) run(warnings findings, command ...string) findings {
	s.Helper()
	output := s.Run(append(command, "-auto-approve", "-json")...)
	if s.Context().Err() != nil {
		s.Fatal("interrupted")
	}
	refusals := findings{}
	for _, d := range output.Diagnostics() {
		map[string]findings{"warning": warnings, "error": refusals}[d.Severity].add(d.Address, d.Summary+": "+d.Detail)
	}
	if output.Code != 0 && len(refusals) == 0 {
		refusals.add("", output.Text)
	}
	return refusals
}

// apply applies a manifest, checks what must hold after any apply, and returns the warnings.
func (s *scenario) apply(manifest string) findings {
	s.Helper()
	s.write(manifest)
	return s.settle("apply")
}

// destroy destroys everything, and checks that the engine has lost the VMs and disks.
func (s *scenario) destroy() {
	s.Helper()
	s.Write("")
	s.settle("destroy")
}

func (s *scenario) settle(command string) findings {
	s.Helper()
	warnings := findings{}
	if refusals := s.run(warnings, command); len(refusals) > 0 {
		s.Fatalf("%s failed:\n%s", command, refusals)
	}
	if problems := s.review(warnings); len(problems) > 0 {
		s.Errorf("%s", problems)
	}
	return warnings
}

// review checks what must hold after any apply, given its warnings.
func (s *scenario) review(warnings findings) findings {
	s.Helper()
	before, problems := s.seen, findings{}
	if s.observe(); len(s.seen) > 0 {
		problems = leftToDo(s.Run("plan", "-detailed-exitcode"))
	}
	for address, was := range before {
		now := s.seen[address]
		switch {
		case now.state["id"] != was.state["id"]:
			problems.add(address, s.remains(address, was)...)
		case isVM(address):
			problems.add(address, unannounced(was, now, warnings.has(address, restartWarning), storageEdited(before, s.seen))...)
		}
	}
	return problems
}

var plannedChange = regexp.MustCompile(`(?ms)^  # (\S+) (?:will|must) be .*?^    \}$`)

// leftToDo returns what a plan that should be empty holds.
func leftToDo(plan harness.Output) findings {
	problems := findings{}
	for _, change := range plannedChange.FindAllStringSubmatch(plan.Text, -1) {
		problems.add(change[1], "the next plan is not empty:\n"+change[0])
	}
	if plan.Code != 0 && len(problems) == 0 {
		problems.add("", "the next plan is not empty:\n"+plan.Text)
	}
	return problems
}

// storageEdited reports whether a resource that is no VM has changed, and so perhaps a VM's disks.
func storageEdited(before, after map[string]sighting) bool {
	return slices.ContainsFunc(slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after))),
		func(address string) bool {
			return strings.HasPrefix(address, "zvirt_disk") && !maps.Equal(before[address].state, after[address].state)
		})
}

var nativeID = regexp.MustCompile(`^disks\..*\.id$`)

// remains says what the engine still has of a VM or a disk that was destroyed for good.
func (s *scenario) remains(address string, was sighting) []string {
	var paths, found []string
	switch {
	case was.state["permanently"] == "false":
	case isVM(address):
		paths = append(paths, "/vms/"+was.state["id"])
		// The state may lack a native disk, so the boot disk is also taken from the engine.
		natives := []string{was.vm["disks/"+s.locals["boot"]+"/@id"]}
		for path, id := range was.state {
			if nativeID.MatchString(path) && id != natives[0] {
				natives = append(natives, id)
			}
		}
		for _, id := range natives {
			if id != "" {
				paths = append(paths, "/disks/"+id)
			}
		}
	case strings.HasPrefix(address, "zvirt_disk."):
		paths = append(paths, "/disks/"+was.state["id"])
	}
	for _, path := range paths {
		if _, err := s.site.api.Get(path); err == nil {
			found = append(found, "it was destroyed, but the engine still has "+path)
		} else if !errors.Is(err, cases.ErrAbsent) {
			found = append(found, fmt.Sprint("looking whether it is gone: ", err))
		}
	}
	return found
}
