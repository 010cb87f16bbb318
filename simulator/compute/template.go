package compute

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/core/search"
	"terraform-provider-zvirt/simulator/storage"
)

var errTemplateLocked = fault.Conflict("Template is currently locked (temporarily).")

// attachmentsSeen are none for a user who is no administrator, though the disks can be read by id.
func attachmentsSeen(c *rest.Call, t *model.Template) []*model.Attachment {
	if c.Filtered {
		return nil
	}
	return t.Attachments
}

func templateFields(store *model.Store) search.Fields[*model.Template] {
	inCluster := func(name func(*model.Cluster) string) func(*model.Template) []string {
		return func(t *model.Template) []string {
			if t.Cluster == nil {
				return nil
			}
			return []string{name(t.Cluster)}
		}
	}
	return rest.Searchable(search.Fields[*model.Template]{
		"_vmt_id":      rest.IDField[*model.Template],
		"version_name": rest.One(func(t *model.Template) string { return t.VersionName }),
		"status":       rest.One(func(t *model.Template) string { return t.Status }),
		"cluster":      inCluster(func(c *model.Cluster) string { return c.Name }),
		"datacenter":   inCluster(func(c *model.Cluster) string { return c.DataCenter.Name }),
		"vm.id":        func(t *model.Template) []string { return model.IDsOf(store.VMsBasedOn(t)) },
	})
}

// referencedTemplate takes a name to mean the latest version in the data center.
func referencedTemplate(c *rest.Call, dc *model.DataCenter) *model.Template {
	if id := c.Body.Get("template/@id"); id != "" {
		return c.Templates[id]
	}
	versions := c.Templates.Where(func(t *model.Template) bool { return t.Name == c.Body.Get("template/name") && t.IsIn(dc) })
	if versions == nil {
		return nil
	}
	return slices.MaxFunc(versions, byVersion)
}

func byVersion(a, b *model.Template) int { return cmp.Compare(a.Version, b.Version) }

func mergeTemplate(c *rest.Call, old *model.Template) (t model.Template, err error) {
	t = *old
	if t.Config, err = mergeSettings(c, old.Cluster, old.Config); c.Body.Has("version/version_name") {
		t.VersionName = c.Body.Get("version/version_name")
	}
	if err := cmp.Or(err, rest.Merge(c.Body, &t.Object)); err != nil {
		return t, err
	}
	if err := cmp.Or(
		checkFields(&t.Object, &t.Config),
		fault.When(old.Status == model.Locked, errTemplateLocked),
		checkTemplate(c, old, &t),
		fault.When(t.Name != old.Name && old.First != old,
			fault.Invalid("Cannot update the name of Sub-Templates, Only the Version name can be updated.")),
	); err != nil {
		return t, err
	}
	for _, version := range c.VersionsOf(old) {
		version.Name = t.Name
	}
	return t, nil
}

// checkTemplate validates what t is to become.
func checkTemplate(c *rest.Call, t, wanted *model.Template) error {
	twins := c.Templates.Where(func(other *model.Template) bool {
		return other.Name == wanted.Name && other.First != t.First &&
			(t.Cluster == nil || other.IsIn(t.Cluster.DataCenter))
	})
	return cmp.Or(
		fault.When(utf8.RuneCountInString(wanted.Name) > 64, fault.Invalid("~ The given name is too long.")),
		fault.When(twins != nil, fault.Conflict("~ The Template name is already in use, please choose a unique name and try again.")),
		checkSettings(&wanted.Config),
	)
}

func removeTemplate(c *rest.Call, t *model.Template) error {
	users := strings.Join(model.NamesOf(c.VMsBasedOn(t)), ",")
	derived := strings.Join(model.NamesOf(c.Disks.Where(func(d *model.Disk) bool { return slices.Contains(t.Disks(), d.Parent) })), "\n")
	if v := pick.First(c.VMs.All(), func(v *model.VM) bool { return v.Creating && v.Original == t && t.ID != model.ZeroID }); v != nil {
		return fault.Conflict("~ This template is currently in use to create VM %s.", v.Name)
	}
	if err := cmp.Or(t.Busy,
		fault.When(t.ID == model.ZeroID, fault.Invalid("~ The relevant Cluster doesn't exist.")),
		fault.When(t.Config.DeleteProtected, errDeleteProtected),
		fault.When(users != "", fault.Conflict("Cannot delete Template. Template is being used by the following VMs: %s.", users)),
		fault.When(derived != "", fault.Conflict("~ The following Disk(s) are based on it: \n %s.", derived)),
		storage.CheckUnlocked(t.Disks()...),
	); err != nil {
		return err
	}
	c.StartJob(t.Name)
	if len(t.Attachments) == 0 {
		forgetTemplate(c.Store, t)
		return c.Complete()
	}
	t.Status, t.Busy = model.Locked, fault.Conflict("~ Template %s (%s) is being removed.", t.Name, t.ID)
	c.Later(func() {
		if t.Status, t.Busy = model.Ready, nil; c.Doomed {
			c.Alert(44, t, "Failed to remove Template %s.")
		} else {
			forgetTemplate(c.Store, t)
		}
	})
	return c.Complete()
}

// forgetTemplate promotes the next version if t was a base. Each keeps its number.
func forgetTemplate(store *model.Store, t *model.Template) {
	for _, d := range t.Disks() {
		store.ForgetDisk(d)
	}
	delete(store.Templates, t.ID)
	delete(store.Grants, t.ID)
	if versions := store.VersionsOf(t); t.First == t && versions != nil {
		base := slices.MinFunc(versions, byVersion)
		for _, version := range versions {
			version.First = base
		}
	}
}
