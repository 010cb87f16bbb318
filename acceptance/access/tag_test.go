package access

import (
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
)

func TestTagIsNotDestroyedWithChildrenThatOthersMade(t *testing.T) {
	w := harness.New(t)
	top := tf.Resource("zvirt_tag", "top", `name = "top"`)
	w.Apply(top + tf.Resource("zvirt_tag", "sub", `name = "отдел"`, "parent_id = zvirt_tag.top.id", `description = "a & b"`) +
		tf.LinuxVM("web", "tags = [zvirt_tag.sub.name]"))
	topID, sub := w.ID("zvirt_tag.top"), "/tags/"+w.ID("zvirt_tag.sub")
	harness.Equal(t, "tag", w.Shown(sub, "parent/@id", "description"), []string{topID, "a & b"})

	rest := tf.Resource("zvirt_tag", "sub", `name = "renamed"`) + tf.LinuxVM("web", "tags = [zvirt_tag.sub.name]")
	w.Apply(top + rest)
	harness.Equal(t, "tag", w.Shown(sub, "parent/@id", "description"), []string{"00000000-0000-0000-0000-000000000000", ""})
	harness.Equal(t, "the VM's tag", w.Shown("/vms/"+w.VM("web").ID+"/tags", "tag/name"), []string{"renamed"})

	foreign := w.ByHand("POST", "/tags", `<tag><name>foreign</name><parent id="`+topID+`"/></tag>`)
	w.ApplyFails(rest).Says("would delete the tags below it too (foreign)")
	w.ByHand("DELETE", "/tags/"+foreign, "")
	w.Destroy()
}
