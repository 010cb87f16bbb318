package main

import (
	"os"
	"strings"
	"testing"
)

func TestCommand(t *testing.T) {
	const (
		before  = "resource \"zvirt_vm\" \"v\" {\n  nic {\n    name = \"a\"\n  }\n}\n"
		after   = "resource \"zvirt_vm\" \"v\" {\n  nic = {\n    a = {\n    }\n  }\n}\n"
		unclear = "locals { second = zvirt_vm.v.nic[1] }\n"
		remote  = "module \"m\" { source = \"example/vm/zvirt\" }\n"
	)
	for name, c := range map[string]struct {
		args, manifest, other string
		status                int
		stdout, stderr        string
		want                  string
	}{
		"diff": {
			args: ".", manifest: before,
			stdout: "--- main.tf\n+++ main.tf\n@@ -1,5 +1,6 @@", stderr: "-write", want: before,
		},
		"write":          {args: "-write .", manifest: before, stdout: "rewrote main.tf", stderr: "required_providers", want: after},
		"flag after DIR": {args: ". -write", manifest: before, stdout: "rewrote main.tf", want: after},
		"second run":     {args: "-write .", manifest: after, stderr: "nothing to convert", want: after},
		"to do, old line": {
			args: ".", manifest: before + unclear, status: 3,
			stdout: "+  nic = {", stderr: "main.tf:6: to do:", want: before + unclear,
		},
		"to do, new line": {
			args: "-write .", manifest: before + unclear, status: 3,
			stdout: "rewrote", stderr: "main.tf:7: to do:", want: after + unclear,
		},
		"a note is no to do": {args: ".", manifest: remote, stderr: "main.tf:1: note:", want: remote},
		"syntax error":       {args: "-write .", manifest: before, other: "\nlocals {", status: 1, stderr: "other.tf:2,", want: before},
		"a file for DIR":     {args: "main.tf", status: 1, stderr: "is not a directory"},
		"no DIR":             {args: "-write", manifest: before, status: 2, stderr: "Usage:", want: before},
		"two DIRs":           {args: ". .", status: 2, stderr: "Usage:"},
		"unknown flag":       {args: "-force .", status: 2, stderr: "-force"},
		"help":               {args: "-h", stdout: "Exit status:"},
		"version":            {args: "-version", stdout: "zvirt-migrate " + version + "\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			for path, text := range map[string]string{"main.tf": c.manifest, "other.tf": c.other} {
				if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			var stdout, stderr strings.Builder
			if status := run(strings.Fields(c.args), &stdout, &stderr); status != c.status {
				t.Errorf("exit status %d, want %d", status, c.status)
			}
			if !strings.Contains(stdout.String(), c.stdout) || c.stdout == "" && stdout.Len() > 0 {
				t.Errorf("want %q on standard output, got:\n%s", c.stdout, &stdout)
			}
			if !strings.Contains(stderr.String(), c.stderr) {
				t.Errorf("want %q on standard error, got:\n%s", c.stderr, &stderr)
			}
			if got, _ := os.ReadFile("main.tf"); string(got) != c.want {
				t.Errorf("main.tf holds:\n%s", got)
			}
		})
	}
}
