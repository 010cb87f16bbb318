package model

// GuestOS is an entry of the engine's list of operating systems.
type GuestOS struct {
	ID, Name, Title string
	Traits          OSTraits
}

// OSTraits are what an operating system can and cannot do. Of these the API shows only the TPM's.
type OSTraits int

const (
	Only32Bit OSTraits = 1 << iota
	NoQ35
	NoVirtioSCSI
	UnplugsCPUs
	TakesTPM
	NeedsTPM
)

var OperatingSystems = []GuestOS{
	{"0", "other", "Other OS", 0},
	{"1", "windows_xp", "Windows XP", Only32Bit | NoQ35 | NoVirtioSCSI},
	{"3", "windows_2003", "Windows 2003", Only32Bit | NoQ35},
	{"4", "windows_2008", "Windows 2008", Only32Bit},
	{"5", "other_linux", "Linux", UnplugsCPUs},
	{"7", "rhel_5", "Red Hat Enterprise Linux 5.x", Only32Bit | NoQ35 | NoVirtioSCSI | UnplugsCPUs},
	{"8", "rhel_4", "Red Hat Enterprise Linux 4.x", Only32Bit | NoQ35 | NoVirtioSCSI | UnplugsCPUs},
	{"9", "rhel_3", "Red Hat Enterprise Linux 3.x", Only32Bit | NoQ35 | NoVirtioSCSI | UnplugsCPUs},
	{"10", "windows_2003x64", "Windows 2003 x64", NoQ35},
	{"11", "windows_7", "Windows 7", Only32Bit},
	{"12", "windows_7x64", "Windows 7 x64", 0},
	{"13", "rhel_5x64", "Red Hat Enterprise Linux 5.x x64", NoQ35 | NoVirtioSCSI | UnplugsCPUs},
	{"14", "rhel_4x64", "Red Hat Enterprise Linux 4.x x64", NoQ35 | NoVirtioSCSI | UnplugsCPUs},
	{"15", "rhel_3x64", "Red Hat Enterprise Linux 3.x x64", NoQ35 | NoVirtioSCSI | UnplugsCPUs},
	{"16", "windows_2008x64", "Windows 2008 x64", 0},
	{"17", "windows_2008R2x64", "Windows 2008 R2 x64", 0},
	{"18", "rhel_6", "Red Hat Enterprise Linux 6.x", Only32Bit | UnplugsCPUs},
	{"19", "rhel_6x64", "Red Hat Enterprise Linux 6.x x64", UnplugsCPUs},
	{"20", "windows_8", "Windows 8", Only32Bit | TakesTPM},
	{"21", "windows_8x64", "Windows 8 x64", TakesTPM},
	{"23", "windows_2012x64", "Windows 2012 x64", TakesTPM},
	{"24", "rhel_7x64", "Red Hat Enterprise Linux 7.x x64", UnplugsCPUs | TakesTPM},
	{"25", "windows_2012R2x64", "Windows 2012R2 x64", TakesTPM},
	{"26", "windows_10", "Windows 10", Only32Bit | TakesTPM},
	{"27", "windows_10x64", "Windows 10 x64", TakesTPM},
	{"28", "rhel_atomic7x64", "Red Hat Atomic 7.x x64", UnplugsCPUs | TakesTPM},
	{"29", "windows_2016x64", "Windows 2016 x64", TakesTPM},
	{"30", "rhel_8x64", "Red Hat Enterprise Linux 8.x x64", UnplugsCPUs | TakesTPM},
	{"31", "windows_2019x64", "Windows 2019 x64", TakesTPM},
	{"33", "other_linux_kernel_4", "Other Linux (kernel 4.x)", UnplugsCPUs | TakesTPM},
	{"34", "rhel_9x64", "Red Hat Enterprise Linux 9.x x64", UnplugsCPUs | TakesTPM},
	{"35", "rhcos_x64", "Red Hat Enterprise Linux CoreOS", UnplugsCPUs | TakesTPM},
	{"36", "windows_11", "Windows 11", NeedsTPM},
	{"37", "windows_2022", "Windows 2022", NeedsTPM},
	{"1001", "other_ppc64", "Other OS", NoQ35},
	{"1002", "other_linux_ppc64", "Linux", NoQ35},
	{"1003", "rhel_6_ppc64", "Red Hat Enterprise Linux up to 6.8", NoQ35},
	{"1004", "sles_11_ppc64", "SUSE Linux Enterprise Server 11", NoQ35 | NoVirtioSCSI},
	{"1005", "ubuntu_14_04_ppc64", "Ubuntu Trusty Tahr LTS+", NoQ35},
	{"1006", "rhel_7_ppc64", "Red Hat Enterprise Linux 7.x", NoQ35 | UnplugsCPUs | TakesTPM},
	{"1007", "rhel_6_9_plus_ppc64", "Red Hat Enterprise Linux 6.9+", NoQ35},
	{"1008", "rhel_8_ppc64", "Red Hat Enterprise Linux 8.x", NoQ35 | UnplugsCPUs | TakesTPM},
	{"1009", "rhel_9_ppc64", "Red Hat Enterprise Linux 9.x", NoQ35 | UnplugsCPUs | TakesTPM},
	{"1193", "sles_11", "SUSE Linux Enterprise Server 11+", UnplugsCPUs},
	{"1252", "ubuntu_12_04", "Ubuntu Precise Pangolin LTS", UnplugsCPUs},
	{"1253", "ubuntu_12_10", "Ubuntu Quantal Quetzal", UnplugsCPUs},
	{"1254", "ubuntu_13_04", "Ubuntu Raring Ringtails", UnplugsCPUs},
	{"1255", "ubuntu_13_10", "Ubuntu Saucy Salamander", UnplugsCPUs},
	{"1256", "ubuntu_14_04", "Ubuntu Trusty Tahr LTS+", UnplugsCPUs},
	{"1257", "ubuntu_18_04", "Ubuntu Bionic Beaver LTS+", UnplugsCPUs},
	{"1300", "debian_7", "Debian 7+", UnplugsCPUs},
	{"1301", "debian_9", "Debian 9+", UnplugsCPUs},
	{"1500", "freebsd", "FreeBSD 9.2", Only32Bit},
	{"1501", "freebsdx64", "FreeBSD 9.2 x64", 0},
	{"2001", "other_s390x", "Other OS", NoQ35},
	{"2002", "other_linux_s390x", "Linux", NoQ35},
	{"2003", "rhel_7_s390x", "Red Hat Enterprise Linux 7.x", NoQ35 | TakesTPM},
	{"2004", "sles_12_s390x", "SUSE Linux Enterprise Server 12", NoQ35},
	{"2005", "ubuntu_16_04_s390x", "Ubuntu Xenial Xerus LTS+", NoQ35},
}
