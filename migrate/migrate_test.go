package migrate

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
)

var update = flag.Bool("update", false, "rewrite the expected results in testdata")

var testAttributes = Attributes{
	"zvirt_vm": {
		"name", "timeouts.create", "initialization.nic_configuration.name",
		"nic.*.interface", "nic.*.vnic_profile_id", "nic.*.mac",
		"nic.*.sdn_port.security_groups_enabled", "nic.*.sdn_port.security_group_ids", "nic.*.sdn_port.mac_learning",
		"nic.*.sdn_port.fixed_ip.subnet_id", "nic.*.sdn_port.fixed_ip.ip_address",
	},
	"zvirt_router": {
		"name", "gateway.network_id", "gateway.external_fixed_ips.ip_address", "gateway.external_fixed_ips.subnet_id",
		"gateway.gateway_chassis.chassis_name", "gateway.gateway_chassis.priority",
	},
	"zvirt_router_nat": {"router_id", "type", "external_ip", "logical_ip"},
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func put(t testing.TB, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o644))
}

func get(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

// migrateTwice migrates dir, and requires that a second run changes nothing.
func migrateTwice(t testing.TB, dir string) (first, second *Result) {
	t.Helper()
	first, err := Plan(dir, testAttributes)
	must(t, err)
	must(t, first.Write())
	second, err = Plan(dir, testAttributes)
	must(t, err)
	if len(second.Changes) > 0 {
		t.Fatalf("a second run changes:\n%s", second.Diff())
	}
	return first, second
}

// A case holds the manifests, then each changed file under "after: PATH", then the findings.
func isExpectation(f txtar.File) bool {
	return f.Name == "findings" || strings.HasPrefix(f.Name, "after: ")
}

func cases(t testing.TB) map[string]*txtar.Archive {
	paths, err := filepath.Glob("testdata/*.txtar")
	must(t, err)
	archives := map[string]*txtar.Archive{}
	for _, path := range paths {
		archives[path] = txtar.Parse([]byte(get(t, path)))
	}
	return archives
}

// outcome runs a case with its manifests saved in some other way, and returns it with the results in place.
func outcome(t *testing.T, c *txtar.Archive, save func(string) string) *txtar.Archive {
	root := filepath.Join(t.TempDir(), "root")
	got := &txtar.Archive{Comment: c.Comment, Files: slices.DeleteFunc(slices.Clone(c.Files), isExpectation)}
	for _, f := range got.Files {
		put(t, filepath.Join(root, f.Name), save(string(f.Data)))
	}
	t.Chdir(root)
	first, second := migrateTwice(t, ".")
	for _, change := range first.Changes {
		got.Files = append(got.Files, txtar.File{Name: "after: " + filepath.ToSlash(change.Path), Data: []byte(get(t, change.Path))})
	}
	if len(second.Findings) != len(first.Findings) {
		t.Errorf("the findings differ after the rewrite:\n%v\n%v", first.Findings, second.Findings)
	}
	findings := ""
	for _, f := range first.Findings {
		findings += f.String()
	}
	got.Files = append(got.Files, txtar.File{Name: "findings", Data: []byte(findings)})
	return got
}

func TestCases(t *testing.T) {
	for path, want := range cases(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			path, err := filepath.Abs(path)
			must(t, err)
			got := string(txtar.Format(outcome(t, want, func(text string) string { return text })))
			if *update {
				put(t, path, got)
			} else if diff := cmp.Diff(string(txtar.Format(want)), got); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

func TestCasesSavedAnotherWay(t *testing.T) {
	ways := map[string]func(string) string{
		"CRLF and BOM":     func(text string) string { return bom + strings.ReplaceAll(text, "\n", "\r\n") },
		"Windows-1251":     strings.NewReplacer("Сеть", "\xd1\xe5\xf2\xfc").Replace,
		"no final newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
	}
	for path, c := range cases(t) {
		for name, save := range ways {
			t.Run(filepath.Base(path)+"/"+name, func(t *testing.T) {
				want := slices.Clone(c.Files)
				for i, f := range want {
					if strings.HasPrefix(f.Name, "after: ") {
						want[i].Data = []byte(save(string(f.Data)))
					}
				}
				if diff := cmp.Diff(want, outcome(t, c, save).Files); diff != "" {
					t.Errorf("-want +got:\n%s", diff)
				}
			})
		}
	}
}

func TestTwinFilesGetTheSameNames(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"main.tf", "main.tofu"} {
		put(t, filepath.Join(dir, name), "resource \"zvirt_router\" \"r\" {\n  interface { subnet_id = \"s\" }\n}\n")
	}
	first, _ := migrateTwice(t, dir)
	if len(first.Changes) != 2 || first.Changes[0].After != first.Changes[1].After {
		t.Errorf("got:\n%s", first.Diff())
	}
}
