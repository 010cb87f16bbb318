package compute

import (
	"encoding/xml"
	"testing"

	"github.com/google/go-cmp/cmp"
	sdk "github.com/ovirt/go-ovirt"

	"terraform-provider-zvirt/client"
)

// The SDK's readers are generated from the official model of the API, so they find a misplaced element.
func TestRequestBodyFitsTheAPIModel(t *testing.T) {
	const script = "a && b <]]> \"привет\"\n"
	body, err := xml.Marshal(VM{ID: "id", Template: &client.Ref{ID: "template"}, Settings: Settings{
		Name: new("web"), MaximumMemory: new(int64(4)), Ballooning: new(false), CPUMode: new("host_passthrough"),
		Cores: new(int64(2)), IOThreads: new(int64(3)),
		OSType: new("other"), Boot: &Boot{[]string{"hd", "cdrom"}}, BIOSType: new("q35_ovmf"),
		TimeZone: new("Etc/GMT"), Priority: new(int64(50)),
		Lease: &Lease{&client.Ref{ID: "domain"}}, ResumeBehaviour: new("kill"), SerialConsole: new(true), TPM: new(true),
		Placement:        &Placement{new("pinned"), []client.Ref{{ID: "host"}}},
		CustomProperties: &client.Properties{Items: []client.Property{{Name: "key", Value: "value"}}},
		Initialization: &Initialization{CustomScript: new(script), Password: new("p"),
			NICs: &GuestNICs{[]GuestNIC{{Netmask: new("mask"), IPv6Gateway: new("::1")}}}},
	}})
	if err != nil {
		t.Fatal(err)
	}
	vm, err := sdk.XMLVmReadOne(sdk.NewXMLReader(body), nil, "")
	if err != nil {
		t.Fatal(err)
	}
	initialization := vm.MustInitialization()
	nic := initialization.MustNicConfigurations().Slice()[0]
	same(t, []any{
		vm.MustTemplate().MustId(), vm.MustMemoryPolicy().MustMax(), vm.MustMemoryPolicy().MustBallooning(),
		vm.MustCpu().MustMode(), vm.MustCpu().MustTopology().MustCores(),
		vm.MustIo().MustThreads(), vm.MustOs().MustType(), len(vm.MustOs().MustBoot().MustDevices()),
		vm.MustBios().MustType(), vm.MustTimeZone().MustName(),
		vm.MustHighAvailability().MustPriority(), vm.MustLease().MustStorageDomain().MustId(),
		vm.MustStorageErrorResumeBehaviour(), vm.MustConsole().MustEnabled(), vm.MustTpmEnabled(),
		vm.MustPlacementPolicy().MustHosts().Slice()[0].MustId(), vm.MustCustomProperties().Slice()[0].MustValue(),
		initialization.MustCustomScript(), initialization.MustRootPassword(), nic.MustIp().MustNetmask(), nic.MustIpv6().MustGateway(),
	}, "template", int64(4), false, sdk.CPUMODE_HOST_PASSTHROUGH, int64(2), int64(3), "other", 2, sdk.BIOSTYPE_Q35_OVMF, "Etc/GMT",
		int64(50), "domain", sdk.VMSTORAGEERRORRESUMEBEHAVIOUR_KILL, true, true, "host", "value", script, "p", "mask", "::1")
}

func same(t *testing.T, got []any, want ...any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
