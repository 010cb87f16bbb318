package live

import (
	"fmt"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"sync"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/client"
)

const (
	maxReasons     = 4
	maxReasonLines = 12
)

// outcome starts a line of the report.
type outcome string

const (
	passed  outcome = "ok"
	failed  outcome = "FAIL"
	skipped outcome = "skipped"
	stopped outcome = "stopped" // by Ctrl-C
	left    outcome = "LEFT"    // the clean-up failed
)

// report is what a user pastes into a bug.
type report struct {
	mutex  sync.Mutex
	lines  []string
	counts map[outcome]int
	// unread is told when the output is closed.
	unread func(error)
}

func newReport(engine string, cli harness.CLI) *report {
	client := fmt.Sprintf("client:   %s on %s/%s", cli, runtime.GOOS, runtime.GOARCH)
	return &report{lines: []string{"engine:   " + engine, client}, counts: map[outcome]int{}}
}

// add records an outcome, and shows it at once since a run is long.
func (r *report) add(result outcome, what string, reasons ...string) {
	line := fmt.Sprintf("%-9s %s", result, what)
	for _, reason := range reasons[:min(len(reasons), maxReasons)] {
		line += "\n    " + strings.Join(gist(redact(reason)), "\n    ")
	}
	if _, err := fmt.Println(line); err != nil {
		r.unread(err)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.lines = append(r.lines, line)
	r.counts[result]++
}

func (r *report) String() string {
	count := fmt.Sprintf("%d ok, %d failed, %d skipped",
		r.counts[passed], r.counts[failed]+r.counts[left], r.counts[skipped])
	if r.counts[stopped] > 0 {
		count += fmt.Sprintf(", %d stopped", r.counts[stopped])
	}
	return "\n----- make test-live: paste from here -----\n" + strings.Join(r.lines, "\n") +
		"\ntotal:    " + count + "\n----- to here -----"
}

// gist cuts a failure to its first line and, where it holds a CLI's output, the error or else the changes in that.
func gist(reason string) []string {
	lines := slices.DeleteFunc(strings.Split(reason, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
	for _, mark := range []string{"Error: ", "  # zvirt_"} {
		if at := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, mark) }); at > 0 {
			lines = slices.Delete(lines, 1, at)
			break
		}
	}
	return lines[:min(len(lines), maxReasonLines)]
}

// redact takes out the passwords, and what tells whose engine it is.
func redact(text string) string {
	var pairs []string
	hide := func(value, as string) {
		if value != "" {
			pairs = append(pairs, value, as)
		}
	}
	hide(guestPassword, "***")
	for _, service := range []string{"ZVIRT_", "ZVIRT_SDN_", "ZVIRT_LIVE_LIMITED_"} {
		hide(setting(service+"PASSWORD"), "***")
		hide(setting(service+"USERNAME"), "USER")
	}
	if root, err := client.ParseURL(setting("ZVIRT_URL")); err == nil {
		address, _ := url.Parse(root) // ParseURL built it
		hide(address.Hostname(), "ENGINE")
	}
	for _, name := range []string{"ZVIRT_SDN_URL", "ZVIRT_SDN_AUTH_URL"} {
		if address, err := url.Parse(setting(name)); err == nil {
			hide(address.Hostname(), "SDN")
		}
	}
	return strings.NewReplacer(pairs...).Replace(text)
}
