package harness

import (
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

// Output is what a run of the CLI printed, and how it ended.
type Output struct {
	Text string
	Code int
	t    testing.TB
}

// Has reports whether the output holds a phrase, however it was wrapped or aligned.
func (o Output) Has(phrase string) bool { return strings.Contains(flatten(o.Text), flatten(phrase)) }

// Count counts a phrase.
func (o Output) Count(phrase string) int { return strings.Count(flatten(o.Text), flatten(phrase)) }

func flatten(text string) string { return strings.Join(strings.Fields(text), " ") }

// Says fails the test unless the output holds every phrase.
func (o Output) Says(phrases ...string) Output {
	o.t.Helper()
	if i := slices.IndexFunc(phrases, func(phrase string) bool { return !o.Has(phrase) }); i >= 0 {
		o.t.Fatalf("the output lacks %q:\n%s", phrases[i], o.Text)
	}
	return o
}

// Omits fails the test if the output holds any phrase.
func (o Output) Omits(phrases ...string) Output {
	o.t.Helper()
	if i := slices.IndexFunc(phrases, o.Has); i >= 0 {
		o.t.Fatalf("the output holds %q:\n%s", phrases[i], o.Text)
	}
	return o
}

// Command prepares a run of the CLI that sees none of the caller's own Terraform or engine settings.
func (w *Workspace) Command(args ...string) *exec.Cmd {
	command := exec.CommandContext(w.t.Context(), w.CLI.Path(w.t), args...)
	command.Dir = w.Dir
	// A killed CLI would leave its provider at work.
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(os.Interrupt) }, time.Minute
	command.Env = slices.Concat(slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "TF_") || strings.HasPrefix(variable, "ZVIRT_")
	}), []string{"TF_CLI_ARGS=-no-color"}, w.Env)
	return command
}

// Run runs the CLI to any end but a crash or a complaint about the provider.
func (w *Workspace) Run(args ...string) Output {
	w.t.Helper()
	command := w.Command(args...)
	text, err := command.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		w.t.Fatal(err)
	}
	return Output{string(text), command.ProcessState.ExitCode(), w.t}.
		Omits("bug in the provider", "Bug in the provider", "the provider has a bug", "Plugin did not respond")
}

func (w *Workspace) expect(code int, args ...string) Output {
	w.t.Helper()
	output := w.Run(args...)
	if output.Code != code {
		w.t.Fatalf("%s %s exited with %d, want %d:\n%s", w.CLI, strings.Join(args, " "), output.Code, code, output.Text)
	}
	return output
}

// Must runs the CLI, which must succeed.
func (w *Workspace) Must(args ...string) Output {
	w.t.Helper()
	return w.expect(0, args...)
}

// Fails runs the CLI, which must fail.
func (w *Workspace) Fails(args ...string) Output {
	w.t.Helper()
	return w.expect(1, args...)
}

// Apply applies a manifest, and checks that the next plan is empty. The output includes the plan and its warnings.
func (w *Workspace) Apply(manifest string, flags ...string) Output {
	w.t.Helper()
	w.Write(manifest)
	output := w.Must(append([]string{"apply", "-auto-approve"}, flags...)...)
	w.PlansNothing(flags...)
	return output
}

// ApplyFails applies a manifest, which must fail.
func (w *Workspace) ApplyFails(manifest string, flags ...string) Output {
	w.t.Helper()
	w.Write(manifest)
	return w.Fails(append([]string{"apply", "-auto-approve"}, flags...)...)
}

// Plan plans a manifest, which must have changes.
func (w *Workspace) Plan(manifest string, flags ...string) Output {
	w.t.Helper()
	w.Write(manifest)
	return w.expect(2, append([]string{"plan", "-detailed-exitcode"}, flags...)...)
}

// PlanFails plans a manifest, which must fail.
func (w *Workspace) PlanFails(manifest string, flags ...string) Output {
	w.t.Helper()
	w.Write(manifest)
	return w.Fails(append([]string{"plan"}, flags...)...)
}

// PlansNothing checks that the manifest last written has no changes.
func (w *Workspace) PlansNothing(flags ...string) Output {
	w.t.Helper()
	flags = slices.DeleteFunc(slices.Clone(flags), func(flag string) bool { return strings.HasPrefix(flag, "-replace") || flag == "-json" })
	return w.expect(0, append([]string{"plan", "-detailed-exitcode"}, flags...)...)
}

// Log returns a file that the CLI wrote in the workspace, to be checked as its output is.
func (w *Workspace) Log(name string) Output {
	w.t.Helper()
	text, err := os.ReadFile(w.Path(name))
	if err != nil {
		w.t.Fatal(err)
	}
	return Output{Text: string(text), t: w.t}
}
