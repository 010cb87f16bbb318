package vm

import (
	"slices"
	"testing"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

func TestOnlyAnUnfinishedCopyGoesByItsDisksAliases(t *testing.T) {
	attached := func(id, alias, description string) storage.Attachment {
		return storage.Attachment{ID: id, Disk: &storage.Disk{Alias: &alias, Description: &description}}
	}
	copied, named := attached("1", "boot_web", ""), attached("1", "boot", disk.CopyMark("vm"))
	isCopy := Model{SourceVMID: schema.Known("source")}
	for name, c := range map[string]struct {
		state Model
		disks []storage.Attachment
		want  []string
	}{
		"as the engine made it":        {isCopy, []storage.Attachment{copied, attached("2", "other", "")}, []string{"boot"}},
		"with a disk that came later":  {isCopy, []storage.Attachment{named, attached("2", "data_web", "")}, []string{"boot"}},
		"of a VM that is no such copy": {Model{}, []storage.Attachment{copied}, nil},
	} {
		vm := &compute.VM{ID: "vm", Attachments: &client.Collection[storage.Attachment]{Items: c.disks}}
		vm.Name = new("web")
		got, err := findNatives(t.Context(), engine{}, vm, c.state)
		if err != nil || !slices.Equal(got.Keys(), c.want) {
			t.Errorf("%s: got %v, %v, want %v", name, got.Keys(), err, c.want)
		}
	}
}
