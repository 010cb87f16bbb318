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

const maxReasonLines = 12

// report is what a user pastes into a bug.
type report struct {
	mutex sync.Mutex
	lines []string
}

func newReport(engine string, cli harness.CLI) *report {
	return &report{lines: []string{"engine:   " + engine, fmt.Sprintf("client:   %s on %s/%s", cli, runtime.GOOS, runtime.GOARCH)}}
}

// add records an outcome, and shows it at once since a run is long.
func (r *report) add(outcome, what string, reasons ...string) {
	line := fmt.Sprintf("%-9s %s", outcome, what)
	fmt.Println(line)
	for _, reason := range reasons {
		line += "\n    " + strings.Join(gist(redact(reason)), "\n    ")
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.lines = append(r.lines, line)
}

func (r *report) String() string {
	return "\n----- make test-live: paste from here -----\n" + strings.Join(r.lines, "\n") + "\n----- to here -----"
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
	for _, service := range []string{"ZVIRT_", "ZVIRT_SDN_"} {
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
