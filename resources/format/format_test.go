package format

import (
	"testing"

	"terraform-provider-zvirt/schema"
)

type object struct {
	Name, Description, SDNName schema.String
	Size                       schema.Int
}

var declared = schema.Declare("", func(o *object) schema.Fields {
	return schema.Fields{
		schema.Attr(&o.Name, "name", "", Name(8)),
		schema.Attr(&o.Description, "description", "", Description(20)),
		schema.Attr(&o.SDNName, "sdn_name", "", SDNName),
		schema.Attr(&o.Size, "size", "", Size),
	}
})

func TestWhatTheEngineRefuses(t *testing.T) {
	for name, c := range map[string]struct {
		value object
		want  bool
	}{
		"names":                 {object{Name: schema.Known("база-1.a"), SDNName: schema.Known("any № text")}, false},
		"description":           {object{Description: schema.Known("Моя ВМ, #1")}, false},
		"least size":            {object{Size: schema.Known[int64](MiB)}, false},
		"space in a name":       {object{Name: schema.Known("a b")}, true},
		"long name":             {object{Name: schema.Known("123456789")}, true},
		"sign in a description": {object{Description: schema.Known("№ 1")}, true},
		"two lines in the SDN":  {object{SDNName: schema.Known("a\nb")}, true},
		"size in GiB":           {object{Size: schema.Known[int64](20)}, true},
		"size above 1 PiB":      {object{Size: schema.Known[int64](1<<50 + 1)}, true},
	} {
		var d schema.Diagnostics
		declared.Validate(declared.Store(c.value), &d)
		if got := d.HasError(); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestBytesAreWordedInTheLargestWholeUnit(t *testing.T) {
	for size, want := range map[int64]string{2 << 30: "2147483648 bytes (2 GiB)", 1536 * MiB: "1610612736 bytes (1536 MiB)"} {
		if got := Bytes(size); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
