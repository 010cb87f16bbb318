package compute

import (
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
)

// settingsThroughOVF returns what the engine reads back from an OVF of s. The password
// is the one that the writer had in clear: it is never given a stored one.
func settingsThroughOVF(s model.Settings, password string) model.Settings {
	s.CPUShares, s.Initialization = 0, initializationThroughOVF(s.Initialization, password)
	return s
}

var (
	// The text is kept in XML attributes, whose readers turn white space into blanks.
	blanks   = strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ", "\t", " ")
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	// The writer and the reader disagree on how a line feed is escaped.
	lineFeeds = strings.NewReplacer("\n", "&#10;", `\n`, "\n", "\r", " ", "\t", " ")

	notInOVF = []string{
		"user_name", "root_password", "org_name", "active_directory_ou", "cloud_init_network_protocol",
		"input_locale", "ui_language", "system_locale", "user_locale",
	}
)

// objectThroughOVF changes the line ends, as any reader of XML does.
func objectThroughOVF(o model.Object) model.Object {
	o.Description, o.Comment = lineEnds.Replace(o.Description), lineEnds.Replace(o.Comment)
	return o
}

func initializationThroughOVF(i *model.Initialization, password string) *model.Initialization {
	if i == nil {
		return nil
	}
	return &model.Initialization{
		HostName: blanks.Replace(i.HostName), Domain: blanks.Replace(i.Domain), Timezone: i.Timezone,
		DNSServers: blanks.Replace(i.DNSServers), DNSSearch: blanks.Replace(i.DNSSearch), NICs: i.NICs,
		Password: blanks.Replace(password), WindowsLicenseKey: blanks.Replace(i.WindowsLicenseKey),
		AuthorizedSSHKeys: lineFeeds.Replace(i.AuthorizedSSHKeys), RegenerateSSHKeys: i.RegenerateSSHKeys,
		CustomScript: lineFeeds.Replace(i.CustomScript),
		Sent:         pick.All(i.Sent, func(name string) bool { return !slices.Contains(notInOVF, name) }),
	}
}

// withPassword returns a copy that has another password.
func withPassword(i *model.Initialization, password string) *model.Initialization {
	if i == nil {
		return nil
	}
	changed := *i
	changed.Password = password
	return &changed
}

func passwordOf(i *model.Initialization) string {
	if i == nil {
		return ""
	}
	return i.Password
}
