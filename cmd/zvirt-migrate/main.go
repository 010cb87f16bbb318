package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"

	"terraform-provider-zvirt/migrate"
)

var version = "2.1.0"

const (
	exitDone = iota
	exitFailed
	exitUsage
	exitToDo
)

const usage = `Usage: zvirt-migrate [-write] DIR

Rewrites the .tf and .tofu files of the root module in DIR, and of the local
modules that it calls, from the syntax of provider 1.x to that of 2.0. It reads
no state and contacts no engine. Run it once for each root module.

The diff goes to standard output. What has to be changed by hand goes to standard
error, with file and line. The limits are %d MiB a file and %d MiB in all.

  -write    change the files, all or none, instead of printing a diff
  -version  print the version

Exit status:
  0  nothing is left to do by hand
  1  failure, such as a syntax error; no file was changed
  2  wrong usage
  3  the rest was converted, but the places marked "to do" need you
`

const nextSteps = `Next:
  1. Point required_providers at this provider, version "~> 2.0". If that changes its source,
     also run "terraform state replace-provider", as the migration guide says.
  2. Run "terraform init -upgrade" and "terraform plan" (or tofu). Expect imports and no other change.
  3. Apply. Then delete any import blocks and import_zvirt_* outputs that were added.
`

func main() {
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

func run(args []string, stdout, stderr io.Writer) int {
	help := fmt.Sprintf(usage, migrate.MaxFileSize>>20, migrate.MaxTotalSize>>20)
	flags := flag.NewFlagSet("zvirt-migrate", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.Usage = func() {}
	write := flags.Bool("write", false, "")
	showVersion := flags.Bool("version", false, "")

	err := flags.Parse(args)
	dir := flags.Arg(0)
	if err == nil && dir != "" {
		err = flags.Parse(flags.Args()[1:]) // flags may follow DIR
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(stdout, help)
		return exitDone
	case err == nil && *showVersion:
		fmt.Fprintln(stdout, "zvirt-migrate", version)
		return exitDone
	case err != nil || dir == "" || flags.NArg() > 0:
		fmt.Fprint(stderr, help)
		return exitUsage
	}

	status, err := migrateDir(dir, *write, stdout, stderr)
	if err != nil {
		fmt.Fprintln(stderr, "zvirt-migrate:", err)
		return exitFailed
	}
	return status
}

func migrateDir(dir string, write bool, stdout, stderr io.Writer) (int, error) {
	known := providerAttributes()
	result, err := migrate.Plan(dir, known)
	if err != nil {
		return 0, err
	}
	findings, summary := result.Findings, ""
	switch {
	case len(result.Changes) == 0:
		summary = "No file was changed: there is nothing to convert automatically.\n"
	case write:
		if err := result.Write(); err != nil {
			return 0, err
		}
		for _, change := range result.Changes {
			fmt.Fprintln(stdout, "rewrote", change.Path)
		}
		// The user edits the new files, so point at their lines.
		if again, err := migrate.Plan(dir, known); err == nil {
			findings = again.Findings
		}
		summary = nextSteps
	default:
		if _, err := io.WriteString(stdout, result.Diff()); err != nil {
			return 0, err
		}
		summary = "No file was changed. Run again with -write to make these changes.\n"
	}

	for _, finding := range findings {
		fmt.Fprintln(stderr, finding)
	}
	status := exitDone
	if slices.ContainsFunc(findings, func(f migrate.Finding) bool { return !f.Optional }) {
		status = exitToDo
		fmt.Fprintln(stderr, `Change the places marked "to do" by hand before you plan.`)
	}
	fmt.Fprint(stderr, summary)
	return status, nil
}
