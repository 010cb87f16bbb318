package mocks

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
)

// Each example is a module of one root, so that one run tries the mock values of all types as arguments of others.
func TestReferenceExamplesApplyWithTheMockData(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		paths, _ := filepath.Glob("../../examples/*/zvirt_*/[dr]*.tf")
		manifests := map[string]string{}
		for _, path := range paths {
			manifests[strings.TrimSuffix(filepath.Base(path), ".tf")+"_"+filepath.Base(filepath.Dir(path))] = harness.ReadFile(t, path)
		}
		for _, name := range []string{"demo", "two-tier-network", "governed-fleet"} {
			manifests[name] = harness.Example(t, name)
		}
		if w.CLI == harness.Tofu { // which leaves null what is read-only inside an argument
			manifests["two-tier-network"] = strings.ReplaceAll(manifests["two-tier-network"],
				"gateway.ip", "gateway.external_fixed_ips.ip_address")
		}
		root, inputs := "", map[string]string{"resource_zvirt_host": `ipmi_password = "secret"`}
		for name, manifest := range manifests {
			w.WriteFile(name+"/main.tf", harness.Requirements+manifest)
			root += fmt.Sprintf("module %q {\nsource = \"./%[1]s\"\n%s\n}\n", name, inputs[name])
		}
		w.Write(root)
		w.Must("get")

		const run = "run \"all\" {}\n"
		w.WriteFile("all.tftest.hcl", "mock_provider \"zvirt\" {}\n"+run)
		w.Fails("test").Says("Invalid value for cluster_id")

		w.WriteFile("mocks/zvirt.tfmock.hcl", harness.ReadFile(t, files[harness.Terraform]))
		w.WriteFile("all.tftest.hcl", "mock_provider \"zvirt\" { source = \"./mocks\" }\n"+run)
		w.WriteFile("all.tofutest.hcl", harness.ReadFile(t, files[harness.Tofu])+run)
		w.Must("test").Says("1 passed, 0 failed")
	})
}

// testExample runs the tests of a module in examples/testing, from the same place in a copy of the tree.
func testExample(t *testing.T, w *harness.Workspace, name string) harness.Output {
	dir := "examples/testing/" + name
	for _, part := range []string{"mocks", dir} {
		if err := os.CopyFS(w.Path(part), os.DirFS("../../"+part)); err != nil {
			t.Fatal(err)
		}
	}
	w.Dir = w.Path(dir)
	return w.Must("test")
}

func TestMockedExample(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		testExample(t, w, "mocked").Says("3 passed, 0 failed")
		harness.Equal(t, "requests", len(w.Sim.Requests()), 0)
	})
}

func TestMockedExampleHasTheSameRunsForBothCLIs(t *testing.T) {
	runs := func(extension string) string {
		text := harness.ReadFile(t, "../../examples/testing/mocked/tests/main."+extension+".hcl")
		return text[regexp.MustCompile(`(?m)^variables`).FindStringIndex(text)[0]:]
	}
	harness.Equal(t, "runs", runs("tofutest"), runs("tftest"))
}

func TestSimulatedExample(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		testExample(t, w, "simulated").Says("2 passed, 0 failed")
		w.Sim.WaitIdle()
		harness.Equal(t, "VMs and disks left", len(w.Sim.VMs())+len(w.Sim.Disks()), 0)
	})
}
