package tf

import "fmt"

// DataDisk is a disk of 1 GiB. Its alias is also its address.
func DataDisk(alias string, lines ...string) string {
	usual := fmt.Sprintf("alias = %q\nstorage_domain_id = local.data\nsize = local.GiB", alias)
	return Resource("zvirt_disk", alias, append([]string{usual}, lines...)...)
}

// Image is an image whose alias is also its address.
func Image(domain, alias string, lines ...string) string {
	usual := fmt.Sprintf("alias = %q\nstorage_domain_id = local.%s", alias, domain)
	return Resource("zvirt_image", alias, append([]string{usual}, lines...)...)
}
