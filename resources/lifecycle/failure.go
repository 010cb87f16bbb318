package lifecycle

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/transport"
	"terraform-provider-zvirt/schema"
)

// verb words an operation for messages.
type verb struct{ plain, title string }

var (
	creating  = verb{"create", "Creating"}
	reading   = verb{"read", "Reading"}
	updating  = verb{"update", "Updating"}
	deleting  = verb{"delete", "Deleting"}
	importing = verb{"import", "Importing"}
	listing   = verb{"list", "Listing"}
)

// attributeError is an error that points at the attribute to blame.
type attributeError struct {
	error
	path schema.Path
}

func (e attributeError) Unwrap() error { return e.error }

// Blame makes the diagnostic for err point at an attribute. It returns nil for nil.
func Blame(at schema.Location, err error) error {
	if err == nil {
		return nil
	}
	return attributeError{err, schema.At(at)}
}

// While says what was being done when err happened, as in "adding NIC nic1". It returns nil for nil.
func While(doing string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", doing, err)
}

// report is the one way from an error to a diagnostic: what failed on which object, why, and what to do.
func report(d *schema.Diagnostics, operation verb, noun, label string, err error) {
	if signIn, ok := errors.AsType[*transport.SignInError](err); ok && operation == reading {
		reportSignIn(d, signIn)
		return
	}
	blamed, _ := errors.AsType[attributeError](err)
	d.Errorf(blamed.path, "Error "+operation.title+" "+title(noun), "Could not %s %s: %s%s",
		operation.plain, strings.TrimSpace(noun+" "+label), Sentence(err), advice(err))
}

var toldOfSignIn Facts[struct{}, bool]

// reportSignInOnce keeps a failed sign-in from being told for every resource. One error stops the run.
func reportSignInOnce(run *Run, d *schema.Diagnostics, err error) {
	if toldOfSignIn.Add(run, struct{}{}, true) {
		reportSignIn(d, err)
	}
}

func reportSignIn(d *schema.Diagnostics, err error) {
	text := Sentence(err)
	d.Errorf(nil, "Cannot sign in", "%s%s", strings.ToUpper(text[:1]), text[1:])
}

// Sentence returns the text of err with a full stop.
func Sentence(err error) string {
	if text := err.Error(); strings.HasSuffix(text, "\n") || strings.HasSuffix(text, ".") {
		return text
	}
	return err.Error() + "."
}

func advice(err error) string {
	switch {
	case client.IsDenied(err):
		return "\n\nThe user lacks a permission for this. Ask an administrator for a role that grants it on this object; " +
			"the guide on permissions lists what each resource needs."
	case client.IsOverQuota(err):
		return "\n\nThe quota is exhausted. Ask for less, free something that counts against it, or have its limits raised."
	case client.IsBusy(err):
		return "\n\nThe engine stayed busy for longer than retry_timeout. Apply again, or raise that limit."
	case errors.Is(err, transport.ErrReplyLost):
		return "\n\nPlan again to see what the engine holds now."
	default:
		return ""
	}
}

// title capitalises the words of a noun that have no capital of their own, so that "vNIC" stays.
func title(noun string) string {
	words := strings.Fields(noun)
	for i, word := range words {
		if word == strings.ToLower(word) {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, " ")
}

// Guard turns a panic in run into an error. The protocol library would let it kill the process, and every id in flight.
func Guard(run func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the provider has a bug; please report it with this trace: %v\n\n%s", cause, debug.Stack())
		}
	}()
	return run()
}

// naming returns the attribute that names an object of the kind, if it has one.
func (r *Resource[M, E]) naming() schema.Fields {
	return r.Schema.Attributes().Where(func(a *schema.Attribute) bool { return a.Name == "name" || a.Name == "alias" })
}

func (r *Resource[M, E]) text(model M) string {
	for _, attribute := range r.naming() {
		return r.Schema.Text(r.Schema.Store(r.Schema.Pick(model, attribute)), attribute.Name)
	}
	return ""
}

// name returns an object's name and id for a message. The first of its models has the id, and any the name.
func (r *Resource[M, E]) name(models ...M) string {
	id := metaOf(&models[0]).ID.Get()
	for _, model := range models {
		if name := r.text(model); name != "" && id != "" {
			return fmt.Sprintf("%q (%s)", name, id)
		} else if name != "" {
			return fmt.Sprintf("%q", name)
		}
	}
	return id
}
