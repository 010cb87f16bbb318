package live

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-zvirt/acceptance/cases"
)

// unannounced says what happened to a VM that its plan did not show. The state holds the values that were planned,
// so an attribute that is the same in both states was not in the plan.
func unannounced(before, after sighting, restartAnnounced, disksPlanned bool) []string {
	var problems []string
	restarted := before.vm["status"] == "up" && after.vm["status"] == "up" &&
		before.vm["start_time"] != after.vm["start_time"]
	if restarted != restartAnnounced {
		problems = append(problems, fmt.Sprintf("restarted: %t, but the plan announced a restart: %t",
			restarted, restartAnnounced))
	}
	// What waited for the next boot was in an earlier plan.
	planned := append(before.state.Differences(after.state), strings.Split(before.state["restart_pending"], ",")...)
	var allowed []string
	for _, attribute := range planned {
		allowed = append(allowed, pathsOf(attribute)...)
	}
	if disksPlanned {
		allowed = append(allowed, "disks/")
	}
	for _, path := range before.vm.Differences(after.vm) {
		general := diskAlias.ReplaceAllString(path, "disks/*/") + "/"
		covers := func(prefix string) bool { return strings.HasPrefix(general, strings.TrimSuffix(prefix, "/")+"/") }
		// The list of NICs changes only with the NICs themselves.
		if path != "nics" && !passing.MatchString(general) && !slices.ContainsFunc(allowed, covers) {
			problems = append(problems, fmt.Sprintf("%s went from %q to %q, which the plan did not show",
				path, before.vm[path], after.vm[path]))
		}
	}
	return problems
}

var diskAlias = regexp.MustCompile(`^disks/[^/]*/`)

// pathsOf returns where the API shows an attribute, given its path in the state.
func pathsOf(attribute string) []string {
	parts := strings.Split(attribute, ".")
	if parts[0] == "nic" && len(parts) > 2 {
		paths := strings.ReplaceAll(cases.ShownAt["nic."+parts[2]], "*", parts[1])
		return strings.Fields(paths)
	}
	for n := len(parts); n > 0; n-- {
		if paths, found := cases.ShownAt[strings.Join(parts[:n], ".")]; found {
			return strings.Fields(paths)
		}
	}
	return nil
}
