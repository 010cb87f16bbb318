package examples

import (
	"os/exec"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
)

// gate returns what the example's script objects to in a plan's JSON, or "" if that passes.
func gate(t *testing.T, plan string) string {
	script := exec.CommandContext(t.Context(), "../../examples/restart-gate/gate.sh")
	script.Stdin = strings.NewReader(plan)
	said, err := script.CombinedOutput()
	harness.Equal(t, "the gate fails exactly if it objects", err != nil, len(said) > 0)
	return strings.TrimSpace(string(said))
}

func TestRestartGateExample(t *testing.T) {
	if _, err := exec.LookPath("jq"); err != nil {
		t.Skip("the gate needs jq")
	}
	w := harness.New(t)
	example := harness.Example(t, "restart-gate")
	w.Write(example)
	w.Must("apply", "-auto-approve")
	w.Forget()
	verdict := func(flags ...string) string {
		w.Must(append([]string{"plan", "-out=plan"}, flags...)...)
		return gate(t, w.Must("show", "-json", "plan").Text)
	}

	harness.Equal(t, "a restart", verdict("-var=cpu_cores=2"), "zvirt_vm.web restarts (1: cpu_cores)")
	w.Must("apply", "plan")
	harness.Equal(t, "power", w.Power("web"), harness.OneRestart)
	harness.Equal(t, "a live edit after it", verdict("-var=cpu_cores=2", "-var=description=edited"), "")
	harness.Equal(t, "the same again", verdict("-var=cpu_cores=3", "-refresh=false"), "zvirt_vm.web restarts (2: cpu_cores)")

	w.Write(strings.Replace(example, "var.cpu_cores", "terraform_data.cores.output", 1) +
		tf.Resource("terraform_data", "cores", "input = 2"))
	harness.Equal(t, "an unknown value", verdict(), "zvirt_vm.web may restart, for a value that is not known yet")
	w.Must("apply", "plan")
	harness.Equal(t, "once it turns out the same",
		[]any{w.Power("web"), w.Attr("zvirt_vm.web", "planned_restart")}, []any{harness.OneRestart, "1: cpu_cores"})
	w.PlansNothing()
	harness.Equal(t, "no plan passes", gate(t, "") == "", false)
}
