package live

import (
	"fmt"

	"terraform-provider-zvirt/acceptance/cases"
)

const (
	theVM   = "zvirt_vm.this"
	theDisk = "zvirt_disk.this"

	off = `power_state = "down"`
)

func resource(kind, body string) string {
	return cases.Block(fmt.Sprintf("resource %q %q", kind, "this"), body) + "\n"
}

// vmBlock is zvirt_vm.this, with one NIC.
func vmBlock(lines ...string) string {
	return resource("zvirt_vm", cases.Overlay(cases.Lines(lines...), cases.UsualLines("vm"), target.usualLines()))
}

// diskBlock is zvirt_disk.this.
func diskBlock(gibibytes int, lines ...string) string {
	return resource("zvirt_disk", cases.Lines(`alias = "${local.prefix}disk"`, "storage_domain_id = local.data",
		fmt.Sprintf("size = %d * local.GiB", gibibytes), cases.Lines(lines...)))
}

// attachmentBlock attaches a disk to zvirt_vm.this.
func attachmentBlock(diskID string, lines ...string) string {
	return resource("zvirt_disk_attachment", cases.Lines("vm_id = zvirt_vm.this.id", "disk_id = "+diskID,
		cases.Lines(lines...)))
}

func importBlock(address, id string) string {
	return cases.Block("import", "to = "+address, fmt.Sprintf("id = %q", id)) + "\n"
}

// vmShows checks facts about zvirt_vm.this as the last apply left it.
func (s *scenario) vmShows(facts cases.Facts) {
	s.Helper()
	s.holds(s.seen[theVM].vm, facts)
}

// warns checks whether the plan of zvirt_vm.this held a phrase.
func (s *scenario) warns(warnings findings, phrase string, want bool) {
	s.Helper()
	if warnings.has(theVM, phrase) != want {
		s.Errorf("the warnings should hold %q: %t. They are:\n%s", phrase, want, warnings)
	}
}

// generates imports objects with a generated manifest, which must plan no change.
func (s *scenario) generates(imports ...string) {
	s.Helper()
	s.write(cases.Lines(imports...))
	s.Must("plan", "-generate-config-out=generated.tf").
		Says(fmt.Sprintf("%d to import, 0 to add, 0 to change, 0 to destroy", len(imports)))
}
