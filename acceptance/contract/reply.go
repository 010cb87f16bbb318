package contract

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"regexp"
	"strings"
)

// reply is the engine's answer to one request.
type reply struct {
	status      int
	contentType string
	body        string
	root        element
}

func newReply(status int, contentType, body string) *reply {
	r := &reply{status: status, contentType: contentType, body: body}
	if strings.Contains(contentType, "xml") {
		_ = xml.Unmarshal([]byte(body), &r.root) // what is not XML has no fields
	}
	return r
}

func (r *reply) first(path string) string { return cmp.Or(r.root.values(path)...) }

// fault returns the text of a refusal, without the brackets round a command's messages.
func (r *reply) fault() string {
	text := cmp.Or(r.first("detail"), r.first("fault/detail"), r.first("reason"), r.first("fault/reason"))
	if inner, ok := strings.CutPrefix(text, "["); ok {
		return strings.TrimSuffix(inner, "]")
	}
	return text
}

var busy = regexp.MustCompile(
	`(is|are|currently) locked|in progress|(is|are|currently) being (up|cr|re|mo|mi|cl|tr)|performing an operation|` +
		`currently in use`)

// isBusy reports whether the reply is about a lock, which often outlives the status that stood for it.
func (r *reply) isBusy() bool { return r.status == 409 && busy.MatchString(r.fault()) }

// String tells of a refusal, but not what a success holds, which may be a secret.
func (r *reply) String() string {
	switch {
	case r.status < 300:
		return fmt.Sprint(r.status)
	case r.fault() != "":
		return fmt.Sprintf("%d %q", r.status, r.fault())
	default:
		return fmt.Sprintf("%d %s %.200q", r.status, r.contentType, r.body)
	}
}

// answer is a reply in the hands of the script that asked for it.
type answer struct {
	*reply
	script *script
}

func (a answer) all(path string) []string { return a.root.values(a.script.expand(path)) }

// keep stores the first value at a path, for later requests to name in braces.
func (a answer) keep(variable, path string) answer {
	values := a.all(path)
	if len(values) == 0 {
		a.script.abort("the reply has no " + a.script.expand(path))
	}
	a.script.values[variable] = values[0]
	return a
}

// as keeps the id of the object in the reply.
func (a answer) as(variable string) answer { return a.keep(variable, "@id") }
