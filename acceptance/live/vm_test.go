package live

import (
	"crypto/rand"
	"fmt"
	"os"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/client"
)

const theVM = "zvirt_vm.this"

func TestRunningVM(t *testing.T) {
	s := target.begin(t, "VM")
	gibibytes, sockets, cores, comment, policy := 2, 1, 1, "", "auto"
	manifest := func() string {
		lines := []string{oneNIC, fmt.Sprintf("memory = %d * local.GiB\nmaximum_memory = 4 * local.GiB\ncpu_sockets = %d\ncpu_cores = %d\ncpu_threads = 1\ncomment = %q\nrestart_policy = %q",
			gibibytes, sockets, cores, comment, policy)}
		if target.guestAgent {
			lines = append(lines, `wait_for_ip = "any"`)
		}
		return vmBlock(lines...)
	}
	var vm *client.VM
	// expect compares the running VM with the manifest.
	expect := func(restarted bool, runningCores int) {
		before := vm
		vm = s.vm(theVM)
		harness.Equal(s.witness, "status, memory, sockets, cores and comment",
			[]any{vm.Status, client.Value(vm.Memory), client.Value(vm.Sockets), client.Value(vm.Cores), client.Value(vm.Comment)},
			[]any{client.VMUp, int64(gibibytes) * gib, int64(sockets), int64(runningCores), comment})
		harness.Equal(s.witness, "started anew", vm.StartTime != client.Value(before).StartTime, restarted)
	}

	s.check("create and start", func() {
		s.Apply(manifest())
		expect(true, 1)
		harness.Equal(s.witness, "NICs", len(vm.NICs.All()), 1)
	})
	if target.guestAgent {
		s.check("the guest's address", func() {
			harness.Equal(s.witness, "has an address", s.Attr(theVM, "ip_addresses") != "[]", true)
		})
	} else {
		target.report.add("skipped", "VM: the guest's address (ZVIRT_LIVE_GUEST_AGENT)")
	}
	s.check("live change", func() {
		comment = `<a> & "б"`
		s.Apply(manifest()).Omits("will be restarted")
		expect(false, 1)
	})
	s.check("hot-plug of memory and a CPU", func() {
		gibibytes, sockets = 3, 2
		s.Apply(manifest()).Omits("will be restarted")
		expect(false, 1)
	})
	s.check("restart", func() {
		cores = 2
		s.Apply(manifest()).Says("will be restarted")
		expect(true, 2)
		harness.Equal(s.witness, "has a staged change", vm.HasNextRun, false)
	})
	s.check("deferred change", func() {
		cores, policy = 1, "defer"
		s.Apply(manifest()).Says("waits for the next boot")
		expect(false, 2)
		next, err := target.NextRun(s.Context(), vm.ID)
		s.must(err)
		harness.Equal(s.witness, "staged", []any{client.Value(next.Cores), s.Attr(theVM, "restart_pending")}, []any{int64(1), `["cpu_cores"]`})
	})
	s.check("destroy", func() { s.destroy([]string{vm.ID}, diskIDs(vm)) })
}

// The API masks a password, so only that there is one can be seen.
func TestInitialization(t *testing.T) {
	s := target.begin(t, "Init")
	const script = "#cloud-config\nruncmd:\n  - test 1 -lt 2 && echo '<привет>'\n"
	s.WriteFile("script.yaml", script)
	apply := func(version, cores int) {
		s.Env = append(s.Env, "TF_VAR_password="+rand.Text())
		s.Apply("variable \"password\" { ephemeral = true }\n" + vmBlock(fmt.Sprintf(`cpu_cores = %d
initialization {
host_name = "live-test"
user_name = "livetest"
password_wo = var.password
password_wo_version = %d
custom_script = file("script.yaml")
nic_configuration { name = "eth0" }
}`, cores, version)))
		stored := client.Value(s.vm(theVM).Initialization)
		harness.Equal(s.witness, "host name, user, script, whether there is a password, and interfaces",
			[]any{client.Value(stored.HostName), client.Value(stored.UserName), client.Value(stored.CustomScript), client.Value(stored.Password) != "", len(client.Value(stored.NICs).Items)},
			[]any{"live-test", "livetest", script, true, 1})
	}
	s.check("cloud-init is stored as written", func() { apply(1, 1) })
	s.check("a new password keeps the rest", func() { apply(2, 1) })
	s.check("a restart keeps it all", func() { apply(2, 2) })
}

func TestImport(t *testing.T) {
	s := target.begin(t, "Import")
	s.check("a generated manifest changes nothing", func() {
		s.Apply(vmBlock(off, oneNIC) + diskBlock(1))
		vmID, diskID := s.ID(theVM), s.ID(theDisk)
		s.must(os.Remove(s.Path("terraform.tfstate")))
		s.Write(fmt.Sprintf("import {\nto = %s\nid = %q\n}\nimport {\nto = %s\nid = %q\n}\n", theVM, s.prefix+"vm", theDisk, diskID))
		s.Must("plan", "-generate-config-out=generated.tf")
		s.Must("apply", "-auto-approve").Says("2 imported, 0 added, 0 changed, 0 destroyed")
		s.PlansNothing()
		harness.Equal(s.witness, "the VM found by name", s.ID(theVM), vmID)
	})
}
