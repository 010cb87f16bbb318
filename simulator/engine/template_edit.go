package engine

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"terraform-provider-zvirt/simulator/wire"
)

func (c *call) addTemplate() error {
	v, err := c.vms.referenced(c.body.Find("vm"))
	if err := cmp.Or(c.require("Template", "name", "vm.id|name"), err); err != nil {
		return err
	}
	source, disks := v.config, filter(v.disks(), (*disk).takesSnapshots)
	fromSnapshot := c.body.Has("vm/snapshots/snapshot/@id")
	if fromSnapshot {
		s := byID(v.snapshots, c.body.Get("vm/snapshots/snapshot/@id"))
		if s == nil {
			return invalid("~ VM's Snapshot does not exist.")
		}
		source, disks = s.config, s.disks()
	}
	source.LeaseDomainID, source.SoundCard, source.Initialization = "", false, source.Initialization.withPassword("")
	settings, err := c.mergeSettings(v.cluster, source)
	t := newTemplate("", "", settings)
	t.cluster, t.sealed = v.cluster, c.option("seal")
	copies, copiesErr := c.planTemplateDisks(disks)
	if err := cmp.Or(c.need(createTemplate, v.cluster.dataCenter), err, merge(c.body, &t.object), c.joinVersions(t),
		checkFields(&t.object, &settings), v.checkLockShared(),
		when(!v.is(down) && !fromSnapshot, conflict("~ VM is locked or still running, try again once VM is in the Down state.")),
		c.checkTemplate(t, t), checkUnlocked(disks...), copiesErr, c.checkStorageQuota(copies...),
		when(t.sealed && settings.os().windows(), invalid("~ Sealing of Windows systems is currently not supported.")),
	); err != nil {
		return err
	}
	c.startJob(t.Name)
	c.installTemplate(t, v, disks, copies)
	if len(copies) == 0 {
		return c.created(t.render(c))
	}
	c.finishTemplate(t, v, disks)
	return c.created(t.render(c))
}

// joinVersions makes t the next version of the base that the request names, under that one's name.
func (c *call) joinVersions(t *template) error {
	id := c.body.Get("version/base_template/@id")
	if id == "" {
		if c.body.Has("version") {
			return c.requireIn(c.body.Find("version"), "TemplateVersion", "base_template")
		}
		return nil
	}
	base := c.templates[id]
	if base == nil {
		return invalid("~ The relevant Template doesn't exist.")
	}
	t.first, t.Name, t.versionName = base, base.Name, c.body.Get("version/version_name")
	t.version = slices.MaxFunc(c.versionsOf(base), byVersion).version + 1
	return cmp.Or(
		when(id == zeroID, invalid("Blank template can't have sub-templates.")),
		when(base.first != base, invalid("~ Only the first template version can be selected as the base template.")),
		when(base.status == locked, conflict("~ Template %s is being created.", base.Name)),
	)
}

// checkTemplate validates what t is to become.
func (c *call) checkTemplate(t, wanted *template) error {
	twins := c.templates.where(func(other *template) bool {
		return other.Name == wanted.Name && other.first != t.first &&
			(t.cluster == nil || other.isIn(t.cluster.dataCenter))
	})
	return cmp.Or(
		when(utf8.RuneCountInString(wanted.Name) > 64, invalid("~ The given name is too long.")),
		when(twins != nil, conflict("~ The Template name is already in use, please choose a unique name and try again.")),
		checkSettings(&wanted.config),
	)
}

// planTemplateDisks skips overrides for unknown disks silently.
func (c *call) planTemplateDisks(sources []*disk) (copies []*disk, err error) {
	for _, source := range sources {
		override := first(c.body.All("vm/disk_attachments/disk_attachment"), func(a *wire.Element) bool { return a.Get("disk/@id") == source.id })
		d, err := c.planCopy(source, override.Find("disk"), true)
		if err != nil {
			return nil, err
		}
		copies = append(copies, d)
	}
	return copies, nil
}

func (c *call) installTemplate(t *template, v *vm, sources, copies []*disk) {
	c.templates.add(t)
	for _, source := range v.nics {
		n := newNIC(&t.machine)
		n.Name, n.NICSettings, n.MAC, n.profile = source.Name, source.NICSettings, "", source.profile
		t.nics = append(t.nics, n)
	}
	for i, d := range copies {
		link(&t.machine, nil, c.disks.add(d), byID(v.attachments, sources[i].id).AttachmentSettings)
	}
	c.grantCreator(IDs.TemplateOwner, t)
	c.grantCreator(IDs.TemplateUser, t)
}

func (c *call) finishTemplate(t *template, v *vm, sources []*disk) {
	disks := slices.Concat(sources, t.disks())
	setStatus(disks, locked)
	if t.status, t.busy = locked, errTemplateUnfinished; v.is(down) {
		v.status = imageLocked
	}
	c.hold(v, errMakingTemplate, func() {
		setStatus(disks, ready)
		if t.status, t.busy = ready, nil; v.is(imageLocked) {
			v.status = down
		}
		if c.doomed {
			c.alert(52, t, "Failed to complete creation of Template %s.")
			c.forgetTemplate(t)
		}
	})
}

func (c *call) mergeTemplate(old *template) (t template, err error) {
	t = *old
	if t.config, err = c.mergeSettings(old.cluster, old.config); c.body.Has("version/version_name") {
		t.versionName = c.body.Get("version/version_name")
	}
	if err := cmp.Or(err, merge(c.body, &t.object)); err != nil {
		return t, err
	}
	if err := cmp.Or(checkFields(&t.object, &t.config), when(old.status == locked, errTemplateLocked), c.checkTemplate(old, &t),
		when(t.Name != old.Name && old.first != old, invalid("Cannot update the name of Sub-Templates, Only the Version name can be updated.")),
	); err != nil {
		return t, err
	}
	for _, version := range c.versionsOf(old) {
		version.Name = t.Name
	}
	return t, nil
}

func (c *call) removeTemplate(t *template) error {
	users := strings.Join(namesOf(c.vmsBasedOn(t)), ",")
	derived := strings.Join(namesOf(c.disks.where(func(d *disk) bool { return slices.Contains(t.disks(), d.parent) })), "\n")
	if v := first(c.vms.all(), func(v *vm) bool { return v.creating && v.original == t && t.id != zeroID }); v != nil {
		return conflict("~ This template is currently in use to create VM %s.", v.Name)
	}
	if err := cmp.Or(t.busy,
		when(t.id == zeroID, invalid("~ The relevant Cluster doesn't exist.")),
		when(t.config.DeleteProtected, errDeleteProtected),
		when(users != "", conflict("Cannot delete Template. Template is being used by the following VMs: %s.", users)),
		when(derived != "", conflict("~ The following Disk(s) are based on it: \n %s.", derived)),
		checkUnlocked(t.disks()...),
	); err != nil {
		return err
	}
	c.startJob(t.Name)
	if len(t.attachments) == 0 {
		c.forgetTemplate(t)
		return c.complete()
	}
	t.status, t.busy = locked, conflict("~ Template %s (%s) is being removed.", t.Name, t.id)
	c.later(func() {
		if t.status, t.busy = ready, nil; c.doomed {
			c.alert(44, t, "Failed to remove Template %s.")
		} else {
			c.forgetTemplate(t)
		}
	})
	return c.complete()
}

// forgetTemplate promotes the next version if t was a base. Each keeps its number.
func (e *Engine) forgetTemplate(t *template) {
	for _, d := range t.disks() {
		e.forgetDisk(d)
	}
	delete(e.templates, t.id)
	delete(e.grants, t.id)
	if versions := e.versionsOf(t); t.first == t && versions != nil {
		base := slices.MinFunc(versions, byVersion)
		for _, version := range versions {
			version.first = base
		}
	}
}
