package engine

// guestOS is an entry of the engine's list of operating systems.
type guestOS struct {
	id, name, title string
	traits          osTraits
}

// osTraits are what an operating system can and cannot do. Of these the API shows only the TPM's.
type osTraits int

const (
	only32Bit osTraits = 1 << iota
	noQ35
	noVirtioSCSI
	unplugsCPUs
	takesTPM
	needsTPM
)

var operatingSystems = []guestOS{
	{"0", "other", "Other OS", 0},
	{"1", "windows_xp", "Windows XP", only32Bit | noQ35 | noVirtioSCSI},
	{"3", "windows_2003", "Windows 2003", only32Bit | noQ35},
	{"4", "windows_2008", "Windows 2008", only32Bit},
	{"5", "other_linux", "Linux", unplugsCPUs},
	{"7", "rhel_5", "Red Hat Enterprise Linux 5.x", only32Bit | noQ35 | noVirtioSCSI | unplugsCPUs},
	{"8", "rhel_4", "Red Hat Enterprise Linux 4.x", only32Bit | noQ35 | noVirtioSCSI | unplugsCPUs},
	{"9", "rhel_3", "Red Hat Enterprise Linux 3.x", only32Bit | noQ35 | noVirtioSCSI | unplugsCPUs},
	{"10", "windows_2003x64", "Windows 2003 x64", noQ35},
	{"11", "windows_7", "Windows 7", only32Bit},
	{"12", "windows_7x64", "Windows 7 x64", 0},
	{"13", "rhel_5x64", "Red Hat Enterprise Linux 5.x x64", noQ35 | noVirtioSCSI | unplugsCPUs},
	{"14", "rhel_4x64", "Red Hat Enterprise Linux 4.x x64", noQ35 | noVirtioSCSI | unplugsCPUs},
	{"15", "rhel_3x64", "Red Hat Enterprise Linux 3.x x64", noQ35 | noVirtioSCSI | unplugsCPUs},
	{"16", "windows_2008x64", "Windows 2008 x64", 0},
	{"17", "windows_2008R2x64", "Windows 2008 R2 x64", 0},
	{"18", "rhel_6", "Red Hat Enterprise Linux 6.x", only32Bit | unplugsCPUs},
	{"19", "rhel_6x64", "Red Hat Enterprise Linux 6.x x64", unplugsCPUs},
	{"20", "windows_8", "Windows 8", only32Bit | takesTPM},
	{"21", "windows_8x64", "Windows 8 x64", takesTPM},
	{"23", "windows_2012x64", "Windows 2012 x64", takesTPM},
	{"24", "rhel_7x64", "Red Hat Enterprise Linux 7.x x64", unplugsCPUs | takesTPM},
	{"25", "windows_2012R2x64", "Windows 2012R2 x64", takesTPM},
	{"26", "windows_10", "Windows 10", only32Bit | takesTPM},
	{"27", "windows_10x64", "Windows 10 x64", takesTPM},
	{"28", "rhel_atomic7x64", "Red Hat Atomic 7.x x64", unplugsCPUs | takesTPM},
	{"29", "windows_2016x64", "Windows 2016 x64", takesTPM},
	{"30", "rhel_8x64", "Red Hat Enterprise Linux 8.x x64", unplugsCPUs | takesTPM},
	{"31", "windows_2019x64", "Windows 2019 x64", takesTPM},
	{"33", "other_linux_kernel_4", "Other Linux (kernel 4.x)", unplugsCPUs | takesTPM},
	{"34", "rhel_9x64", "Red Hat Enterprise Linux 9.x x64", unplugsCPUs | takesTPM},
	{"35", "rhcos_x64", "Red Hat Enterprise Linux CoreOS", unplugsCPUs | takesTPM},
	{"36", "windows_11", "Windows 11", needsTPM},
	{"37", "windows_2022", "Windows 2022", needsTPM},
	{"1001", "other_ppc64", "Other OS", noQ35},
	{"1002", "other_linux_ppc64", "Linux", noQ35},
	{"1003", "rhel_6_ppc64", "Red Hat Enterprise Linux up to 6.8", noQ35},
	{"1004", "sles_11_ppc64", "SUSE Linux Enterprise Server 11", noQ35 | noVirtioSCSI},
	{"1005", "ubuntu_14_04_ppc64", "Ubuntu Trusty Tahr LTS+", noQ35},
	{"1006", "rhel_7_ppc64", "Red Hat Enterprise Linux 7.x", noQ35 | unplugsCPUs | takesTPM},
	{"1007", "rhel_6_9_plus_ppc64", "Red Hat Enterprise Linux 6.9+", noQ35},
	{"1008", "rhel_8_ppc64", "Red Hat Enterprise Linux 8.x", noQ35 | unplugsCPUs | takesTPM},
	{"1009", "rhel_9_ppc64", "Red Hat Enterprise Linux 9.x", noQ35 | unplugsCPUs | takesTPM},
	{"1193", "sles_11", "SUSE Linux Enterprise Server 11+", unplugsCPUs},
	{"1252", "ubuntu_12_04", "Ubuntu Precise Pangolin LTS", unplugsCPUs},
	{"1253", "ubuntu_12_10", "Ubuntu Quantal Quetzal", unplugsCPUs},
	{"1254", "ubuntu_13_04", "Ubuntu Raring Ringtails", unplugsCPUs},
	{"1255", "ubuntu_13_10", "Ubuntu Saucy Salamander", unplugsCPUs},
	{"1256", "ubuntu_14_04", "Ubuntu Trusty Tahr LTS+", unplugsCPUs},
	{"1257", "ubuntu_18_04", "Ubuntu Bionic Beaver LTS+", unplugsCPUs},
	{"1300", "debian_7", "Debian 7+", unplugsCPUs},
	{"1301", "debian_9", "Debian 9+", unplugsCPUs},
	{"1500", "freebsd", "FreeBSD 9.2", only32Bit},
	{"1501", "freebsdx64", "FreeBSD 9.2 x64", 0},
	{"2001", "other_s390x", "Other OS", noQ35},
	{"2002", "other_linux_s390x", "Linux", noQ35},
	{"2003", "rhel_7_s390x", "Red Hat Enterprise Linux 7.x", noQ35 | takesTPM},
	{"2004", "sles_12_s390x", "SUSE Linux Enterprise Server 12", noQ35},
	{"2005", "ubuntu_16_04_s390x", "Ubuntu Xenial Xerus LTS+", noQ35},
}
