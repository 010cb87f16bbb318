package image

import (
	"fmt"
	"testing"

	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/client/storage/imagefile"
	"terraform-provider-zvirt/schema"
)

func TestValidation(t *testing.T) {
	address := schema.Known("https://example.com/a.iso")
	for name, c := range map[string]struct {
		config model
		want   string
	}{
		"URL":  {model{SourceURL: address}, ""},
		"both": {model{SourceURL: address, SourceFile: schema.Known("a.iso")}, "Give either source_file or source_url"},
		"FTP":  {model{SourceURL: schema.Known("ftp://example.com/a.iso")}, "Invalid value for source_url"},
	} {
		var d schema.Diagnostics
		validate(c.config, &d)
		if c.want == "" && len(d) > 0 || c.want != "" && (len(d) != 1 || d[0].Summary != c.want) {
			t.Errorf("%s: got %v, want %q", name, d, c.want)
		}
	}
}

func TestTheDiskSuitsTheImageAndTheDomain(t *testing.T) {
	for name, c := range map[string]struct {
		file          imagefile.File
		storage, want string
	}{
		"qcow2":        {imagefile.File{Format: imagefile.QCOW2, VirtualSize: sector + 1}, "iscsi", "cow data 8192 true"},
		"ISO":          {imagefile.File{Format: imagefile.ISO, VirtualSize: sector}, "nfs", "raw iso 4096 true"},
		"ISO on block": {imagefile.File{Format: imagefile.ISO, VirtualSize: sector}, "iscsi", "raw iso 4096 false"},
	} {
		d := diskFor(&c.file, &site.StorageDomain{StorageType: c.storage})
		if got := fmt.Sprintf("%s %s %d %t", *d.Format, *d.ContentType, *d.Size, *d.Sparse); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
