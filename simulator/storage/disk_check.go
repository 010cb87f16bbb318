package storage

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
)

func checkImage(d *model.Disk) error {
	return fault.When(d.LUNID != "", fault.Invalid("~ Action is unsupported for the specified disk type (LUN)."))
}

// CheckUnlocked refuses work on disks that a task holds.
func CheckUnlocked(disks ...*model.Disk) error {
	if busy := pick.First(disks, func(d *model.Disk) bool { return d.Busy != nil }); busy != nil {
		return busy.Busy
	}
	names := model.NamesOf(pick.All(disks, func(d *model.Disk) bool { return d.Status == model.Locked }))
	return fault.When(len(names) > 0,
		fault.Conflict("Cannot ^: The following disks are locked: %s. "+
			"Please try again in a few minutes.", strings.Join(names, ", ")))
}

func checkConfiguration(s *model.DiskSettings, on *model.StorageDomain) error {
	incremental := s.Backup == "incremental"
	allocation := map[bool]string{true: "Sparse", false: "Preallocated"}[s.Sparse]
	backup := map[bool]string{true: "Incremental", false: "None"}[incremental]
	return cmp.Or(
		fault.When(s.Format == "raw" && (incremental || s.Sparse && on.IsBlock()) || s.Format == "cow" && !s.Sparse && !incremental,
			fault.Conflict("~ Disk configuration (%s %s backup-%s) is incompatible with the storage domain type.",
				strings.ToUpper(s.Format), allocation, backup)),
		checkLimits(s, on),
	)
}

func checkLimits(s *model.DiskSettings, on *model.StorageDomain) error {
	return cmp.Or(
		fault.When(s.Shareable && s.Format == "cow", fault.Conflict("~ Disk's volume format is not supported for shareable disk.")),
		fault.When(on != nil && on.IsBlock() && s.Size > model.MaxBlockDiskSize, fault.Conflict("Cannot create disk more than 8192 GiB")),
	)
}

// checkFields binds an update. A new disk is not checked.
func checkFields(d *model.Disk) error {
	return cmp.Or(
		fault.When(!model.NameSyntax.MatchString(d.Name) || utf8.RuneCountInString(d.Name) > 255,
			fault.Invalid(`Disk alias name must be formed of alpha-numeric characters or "-_.", Attribute: `+
				`diskInfo.diskAlias`)),
		fault.When(!model.DescriptionSyntax.MatchString(d.Description),
			fault.Invalid("Disk description must be formed only from alpha-numeric characters and special characters "+
				"that conform to the standard ASCII character set., Attribute: diskInfo.diskDescription")),
		fault.When(utf8.RuneCountInString(d.Description) > 500,
			fault.Invalid("size must be between 0 and 500, Attribute: diskInfo.diskDescription")),
	)
}
