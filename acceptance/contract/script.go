package contract

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"time"

	"github.com/google/uuid"
)

// script is one attempt at a case, as one of the accounts.
type script struct {
	*engine
	*progress
	token string
}

// progress is what a case has done so far.
type progress struct {
	ctx    context.Context
	values map[string]string
	// made has the paths of the objects to delete, oldest first.
	made     []string
	met      []exchange
	problems []string
	// hurried is set while requests are meant to meet work under way, and tooLate once one of them did not.
	hurried, tooLate bool
}

// exchange is a request whose reply was as expected.
type exchange struct{ method, path, refusal string }

func (e *engine) newScript(ctx context.Context, name string) *script {
	s := &script{e, &progress{ctx: ctx, values: maps.Clone(e.known)}, e.administrator}
	s.values["name"] = name
	s.correlate()
	return s
}

// limited is the same script as the user who is no administrator.
func (s *script) limited() *script { return &script{s.engine, s.progress, s.engine.limited} }

// correlate gives the writes that follow a new {correlation}, by which their jobs and events are found.
func (s *script) correlate() { s.newID("correlation") }

func (s *script) newID(variable string) { s.values[variable] = uuid.NewString() }

// A brace after $ is the engine's own: it leaves some variables in its texts.
var variable = regexp.MustCompile(`\$?\{\w+\}`)

func (s *script) expand(text string) string {
	return variable.ReplaceAllStringFunc(text, func(word string) string {
		if word[0] == '$' {
			return word
		}
		value, ok := s.values[word[1:len(word)-1]]
		if !ok {
			s.abort("nothing is known as " + word)
		}
		return value
	})
}

// play runs steps until they end or abort.
func (s *script) play(steps func(*script)) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		steps(s)
	}()
	<-done
}

// meanwhile runs steps that hold only while the work just begun is under way. They are sent once each, and since
// nothing can hold the engine up, a reply that differs starts the case again, a bounded number of times.
func (s *script) meanwhile(steps func()) {
	s.hurried = true
	steps()
	s.hurried = false
	if s.tooLate {
		runtime.Goexit() // what was meant to be refused may have been done
	}
}

// fail notes a difference, and goes on.
func (s *script) fail(problem string) {
	s.problems = append(s.problems, caseLine()+problem)
	if s.hurried {
		s.tooLate = true
	}
}

func (s *script) abort(problem string) {
	s.fail(problem)
	runtime.Goexit()
}

// pause waits between two tries, for longer the longer they have gone on. It reports false when patience is at an end.
func (s *script) pause(since time.Time) bool {
	time.Sleep(min(10*time.Millisecond+time.Since(since)/8, time.Second))
	return time.Since(since) < s.site.Patience
}

// caseLine returns the place in a case that led to the caller.
func caseLine() string {
	machinery := []string{"script.go", "request.go", "expect.go", "reply.go", "fixtures.go"}
	for depth := 1; ; depth++ {
		_, file, line, ok := runtime.Caller(depth)
		if !ok {
			return ""
		}
		if name := filepath.Base(file); !slices.Contains(machinery, name) {
			return fmt.Sprintf("%s:%d: ", name, line)
		}
	}
}
