package contract

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"
)

// gives expects a status, and conditions on the fields as element.differs takes them.
// A case cannot go on after a refusal of what it needs.
func (r request) gives(status int, fields ...string) answer {
	got := r.patiently()
	if got.status >= 300 && status < 300 {
		r.script.abort(fmt.Sprintf("%s: want %d, got %s", r, status, got))
	}
	r.judge(got, r.differences(got, status, fields))
	return answer{got, r.script}
}

// refused expects a status and the whole text of a fault, in which "…" stands for any text.
func (r request) refused(status int, fault string, fields ...string) {
	fault = r.script.expand(fault)
	pattern := regexp.MustCompile("(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(fault), "…", ".*") + "$")
	if got := r.patiently(); got.status != status || !pattern.MatchString(got.fault()) {
		r.judge(got, []string{fmt.Sprintf("want %d %q, got %s", status, fault, got)})
	} else {
		r.judge(got, r.differences(got, status, fields))
	}
}

// givesText expects a reply that is not a fault: a status, a content type and a piece of the body.
func (r request) givesText(status int, contentType, text string) {
	got := r.patiently()
	text = r.script.expand(text)
	if got.status != status || !strings.HasPrefix(got.contentType, contentType) || !strings.Contains(got.body, text) {
		r.judge(got, []string{fmt.Sprintf("want %d %s %q, got %s", status, contentType, text, got)})
	} else {
		r.judge(got, nil)
	}
}

// findsNothing expects a 404 without a body.
func (r request) findsNothing() {
	if got := r.patiently(); got.status != http.StatusNotFound || got.body != "" {
		r.judge(got, []string{"want an empty 404, got " + got.String()})
	} else {
		r.judge(got, nil)
	}
}

// await reads a path until its fields are as wanted.
func (s *script) await(path string, fields ...string) answer {
	return s.get(path).until(http.StatusOK, fields...)
}

func (s *script) awaitGone(path string) { s.get(path).until(http.StatusNotFound) }

// until repeats a request until it gives a status and fields.
func (r request) until(status int, fields ...string) answer {
	for started := time.Now(); ; {
		got := r.once()
		differences := r.differences(got, status, fields)
		if len(differences) == 0 {
			r.judge(got, nil)
			return answer{got, r.script}
		}
		if !r.script.pause(started) {
			r.script.abort(fmt.Sprintf("%s: after %s: %s", r, r.script.site.Patience, strings.Join(differences, "; ")))
		}
	}
}

func (r request) differences(got *reply, status int, fields []string) (found []string) {
	if got.status != status {
		found = append(found, fmt.Sprintf("want %d, got %s", status, got))
	}
	for _, field := range fields {
		if difference := got.root.differs(r.script.expand(field)); difference != "" {
			found = append(found, difference)
		}
	}
	return found
}

func (r request) judge(got *reply, differences []string) {
	if len(differences) > 0 {
		r.script.fail(fmt.Sprintf("%s: %s", r, strings.Join(differences, "; ")))
		return
	}
	met := exchange{method: r.method}
	met.path, _, _ = strings.Cut(r.path, "?")
	if got.status >= 300 {
		met.refusal = got.fault()
	}
	r.script.met = append(r.script.met, met)
}
