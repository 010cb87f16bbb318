package migrate

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	oldVM = "resource \"zvirt_vm\" \"v\" {\n  nic = []\n}\n"
	newVM = "resource \"zvirt_vm\" \"v\" {\n  nic = {}\n}\n"
)

func TestRefusals(t *testing.T) {
	for name, c := range map[string]struct{ file, text, want string }{
		"syntax error":   {"b.tf", "locals {\n  a = = 1\n}\n", "b.tf:2,7"},
		"UTF-16":         {"b.tf", "\xff\xfea\x00", "UTF-8"},
		"CR line ends":   {"b.tf", strings.ReplaceAll("# VMs\n"+oldVM, "\n", "\r"), "b.tf ends its lines with CR alone"},
		"too large":      {"b.tf", strings.Repeat("\n", MaxFileSize+1), "limit of 4 MiB"},
		"missing module": {"b.tf", "module \"m\" {\n  source = \"./gone\"\n}\n", `b.tf:2: module "m"`},
		"no manifests":   {"notes.txt", "", "holds no .tf or .tofu file"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			put(t, filepath.Join(dir, c.file), c.text)
			if _, err := Plan(dir, nil); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

func TestWriteIsAllOrNone(t *testing.T) {
	for name, c := range map[string]struct {
		edited, refused bool
		want            string
	}{
		"all is well":                     {want: newVM},
		"the last file was edited":        {edited: true, want: oldVM},
		"the last file cannot be renamed": {refused: true, want: oldVM},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			put(t, "a.tf", oldVM)
			put(t, "b.tf", oldVM)
			result, err := Plan(".", nil)
			must(t, err)
			if c.edited {
				put(t, "b.tf", "# edited\n")
			}
			err = write(result.Changes, func(from, to string) error {
				if c.refused && to == "b.tf" {
					return errors.New("in use")
				}
				return os.Rename(from, to)
			})
			if got := get(t, "a.tf"); got != c.want || (err == nil) != (c.want == newVM) {
				t.Errorf("error %v, and a.tf holds:\n%s", err, got)
			}
			if entries, _ := os.ReadDir("."); len(entries) != 2 {
				t.Errorf("files left behind: %v", entries)
			}
		})
	}
}

func TestLinksAndPermissionsSurvive(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "common/vm.tf", oldVM)
	must(t, os.Chmod("common/vm.tf", 0o640))
	put(t, "root/main.tf", "module \"a\" { source = \"./link\" }\n"+
		"module \"b\" { source = \"../common\" }\n"+
		"module \"loop\" { source = \"./\" }\n")
	must(t, os.Symlink("../common", "root/link"))
	must(t, os.Symlink("../common/vm.tf", "root/vm.tf"))

	first, _ := migrateTwice(t, "root/")
	if len(first.Changes) != 1 || get(t, "common/vm.tf") != newVM {
		t.Errorf("got:\n%s", first.Diff())
	}
	if _, err := os.Readlink("root/vm.tf"); err != nil {
		t.Error(err)
	}
	info, err := os.Stat("common/vm.tf")
	must(t, err)
	if info.Mode().Perm() != 0o640 {
		t.Errorf("mode %v", info.Mode())
	}
}
