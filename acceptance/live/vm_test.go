package live

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/harness"
)

func TestRunningVM(t *testing.T) {
	target.forAccounts(t, func(t *testing.T, as *account) {
		s := target.begin(t, as, "VM", 1)
		body := fragileGuest
		if guestAgent.isOn() {
			body += "\nwait_for_ip = \"any\""
		}
		// edit changes some lines, and keeps those of earlier edits.
		edit := func(lines ...string) findings {
			body = cases.Overlay(cases.Lines(lines...), body)
			return s.apply(vmBlock(body))
		}
		s.check("create and start", func() {
			edit()
			s.vmShows(cases.FragileShows.And(cases.Facts{"status": "up", "nics": "nic1"}))
		})
		if target.allows(as, "VM: the guest's address", needs{variables: []variable{guestAgent}}) {
			s.check("the guest's address", func() {
				first, _, _ := strings.Cut(s.seen[theVM].state["ip_addresses"], ",")
				reported := s.look("/vms/${zvirt_vm.this.id}/reporteddevices")["reported_device/ips/ip/address"]
				if first == "" || !strings.Contains(","+reported+",", ","+first+",") {
					s.Errorf("the first address in the state is %q, and the guest reports %q", first, reported)
				}
			})
		}
		s.check("hot-plug of memory and a CPU", func() {
			s.warns(edit("memory = 2 * local.GiB", "cpu_sockets = 2"), restartWarning, false)
			s.vmShows(cases.Facts{"memory": "${2 * local.GiB}", "cpu/topology/sockets": "2"})
		})
		s.check("restart", func() {
			s.warns(edit("cpu_cores = 2"), restartWarning, true)
			s.vmShows(cases.Facts{"cpu/topology/cores": "2", "next_run_configuration_exists": "false"})
		})
		s.check("deferred change", func() {
			s.warns(edit("cpu_cores = 1", `restart_policy = "defer"`), "waits for the next boot", true)
			s.vmShows(cases.Facts{"cpu/topology/cores": "2"})
			s.holds(s.look("/vms/${zvirt_vm.this.id}?next_run=true"), cases.Facts{"cpu/topology/cores": "1"})
			s.holds(s.seen[theVM].state, cases.Facts{"restart_pending": "cpu_cores"})
		})
		s.check("live and deferred changes on top of it", func() {
			edit(`description = "live"`)
			edit(`boot_order = ["hd", "network"]`)
			s.vmShows(cases.FragileShows.And(cases.Facts{"description": "live", "os/boot/devices/device": "hd"}))
		})
		s.check("one restart for all that is pending", func() {
			s.warns(edit(`restart_policy = "auto"`), restartWarning, true)
			s.vmShows(cases.FragileShows.And(cases.Facts{"cpu/topology/cores": "1", "os/boot/devices/device": "hd,network"}))
		})
		s.check("destroy", s.destroy)
	})
}

// The API masks a password, so only that there is one can be seen.
func TestInitialization(t *testing.T) {
	target.forAccounts(t, func(t *testing.T, as *account) {
		s := target.begin(t, as, "Init", 1)
		apply := func(version, cores int) {
			s.Env = append(s.Env, "TF_VAR_password="+rand.Text())
			s.apply("variable \"password\" { ephemeral = true }\n" + vmBlock(fmt.Sprint("cpu_cores = ", cores),
				cases.Block("initialization", cases.Fragile, "password_wo = var.password",
					fmt.Sprint("password_wo_version = ", version), `nic_configuration { name = "eth0" }`)))
			s.vmShows(cases.FragileShows.And(cases.Facts{"initialization/nic_configurations/nic_configuration/name": "eth0"}))
		}
		s.check("cloud-init is stored as written", func() { apply(1, 1) })
		s.check("a new password keeps the rest", func() { apply(2, 1) })
		s.check("a restart keeps it all", func() { apply(2, 2) })
	})
}

func TestStatelessVM(t *testing.T) {
	target.forAccounts(t, func(t *testing.T, as *account) {
		s := target.begin(t, as, "Stateless", 1)
		manifest := func(lines ...string) string {
			return diskBlock(1) +
				vmBlock(fragileGuest, "disk_attachment { disk_id = zvirt_disk.this.id }", cases.Lines(lines...))
		}
		whole := cases.FragileShows.And(cases.Facts{
			"status": "up", "stateless": "true", "disks/${local.prefix}disk/@id": "${zvirt_disk.this.id}",
		})
		s.check("start", func() {
			s.apply(manifest(off))
			_, err := as.api.Do(http.MethodPut, "/vms/"+s.ID(theVM), "<vm><stateless>true</stateless></vm>")
			s.must(err)
			s.observe()
			s.apply(manifest(`power_state = "up"`))
			s.vmShows(whole)
		})
		s.check("a restart keeps its data disk and its settings", func() {
			s.warns(s.apply(manifest(`power_state = "up"`, "cpu_cores = 2")), restartWarning, true)
			s.vmShows(whole.And(cases.Facts{"cpu/topology/cores": "2"}))
		})
		s.check("destroy", s.destroy)
	})
}

func TestImport(t *testing.T) {
	target.forAccounts(t, func(t *testing.T, as *account) {
		s := target.begin(t, as, "Import", 0)
		s.check("a VM and a disk by name", func() {
			s.apply(vmBlock(off) + diskBlock(1))
			other := s.elsewhere()
			other.generates(importBlock(theVM, s.prefix+"vm"), importBlock(theDisk, s.prefix+"disk"))
			other.settle("apply")
			harness.Equal(s.witness, "ids", []string{other.ID(theVM), other.ID(theDisk)}, []string{s.ID(theVM), s.ID(theDisk)})
			other.must(os.Remove(other.Path("generated.tf")))
			other.destroy()
		})
	})
}

func TestEnforcedQuota(t *testing.T) {
	target.require(t, target.account, "Quota", needs{variables: []variable{quotaCluster}, administrator: true})
	s := target.begin(t, target.account, "Quota", 1)
	manifest := func(sockets int) string {
		return resource("zvirt_quota", `
			name                  = "${local.prefix}quota"
			datacenter_id         = local.quota_datacenter
			vcpu_limit            = 2
			cluster_grace_percent = 1`) + vmBlock(fmt.Sprint("cpu_sockets = ", sockets), `
			cluster_id  = local.quota_cluster
			template_id = local.blank
			quota_id    = zvirt_quota.this.id
			os_type     = "other_linux"
			boot_order  = ["network"]
			nic         = { nic1 = {} }`)
	}
	s.check("a running VM grows within its quota", func() {
		s.apply(manifest(1))
		s.apply(manifest(2))
		s.vmShows(cases.Facts{"status": "up", "cpu/topology/sockets": "2", "quota/@id": "${zvirt_quota.this.id}"})
	})
	s.check("and is refused beyond it", func() {
		s.write(manifest(4))
		harness.Equal(s.witness, "the error names the quota", s.run(findings{}, "apply").has(theVM, "quota"), true)
		s.holds(s.look("/vms/${zvirt_vm.this.id}?next_run=true"), cases.Facts{"cpu/topology/sockets": "2"})
	})
	s.check("destroy", s.destroy)
}

func TestGroupIsReplacedInTurn(t *testing.T) {
	target.require(t, target.account, "Rolling", needs{variables: []variable{guestAgent}})
	s := target.begin(t, target.account, "Rolling", 2)
	members := func(clone string) string {
		return cases.Block(`resource "zvirt_vm" "member"`, cases.UsualLines("member${count.index}"), target.usualLines(), "count = 2",
			`restart_group = "${local.prefix}group"`, `wait_for_ip = "ipv4"`, "clone = "+clone)
	}
	s.check("one member is always up", func() {
		s.write(members("false"))
		s.Must("apply", "-auto-approve")
		s.write(members("true"))
		applying := s.Command("apply", "-auto-approve")
		ended := make(chan error, 1)
		go func() { ended <- applying.Run() }()
		for fewest := 2; ; {
			select {
			case err := <-ended:
				s.must(err)
				harness.Equal(s.witness, "the fewest that were up", fewest, 1)
				s.Must("destroy", "-auto-approve")
				return
			case <-time.After(200 * time.Millisecond):
				up, err := target.api.Get("/vms?search=" + url.QueryEscape("name="+s.prefix+"* and status=up"))
				s.must(err)
				fewest = min(fewest, len(up.Children))
			}
		}
	})
}
