package schema

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"pgregory.net/rapid"
)

type part struct {
	Name, ID String
	Size     Int
	On       Bool
}

type model struct {
	Name, Note, Zone, Kind, Secret, Mode String
	Ratio                                Float
	Tags                                 Set[string]
	Parts                                Set[part]
	Ports                                Map[part]
	Extra                                Value[part]
}

var partSchema = Declare("", func(p *part) Fields {
	return Fields{
		Attr(&p.Name, "name", ""), Attr(&p.ID, "id", "", Computed), Attr(&p.Size, "size", "", Unmanaged, Between(1, 9)),
		Attr(&p.On, "on", "", Default(true)),
	}
})

var declared = Declare("", func(m *model) Fields {
	return Fields{
		Attr(&m.Name, "name", "", Required, Canonical(strings.ToLower)),
		Attr(&m.Note, "note", "", Unmanaged, ClearsTo("none")),
		Attr(&m.Zone, "zone", "", Inherited),
		Attr(&m.Kind, "kind", "", Default("a"), Replace),
		Attr(&m.Secret, "secret", "", WriteOnly, MaxLength(3)),
		Attr(&m.Mode, "mode", "", Default("auto"), StateOnly),
		Attr(&m.Ratio, "ratio", ""),
		Attr(&m.Tags, "tags", "", Unmanaged, Canonical(strings.ToLower)),
		Attr(&m.Parts, "part", "", partSchema, Block, KeyedBy(partSchema.Fields.Name)),
		Attr(&m.Ports, "port", "", partSchema, Empty),
		Attr(&m.Extra, "extra", "", partSchema),
	}
})

// data reads JSON in which a missing attribute is null. An empty text is no object.
func data(text string) Data { return declared.FromJSON([]byte(text)) }

// show prints data as JSON with sorted keys, with "?" for unknown and without nulls.
func show(value Data) string {
	marked := declared.zip(nil, value, Data{}, func(_ place, value, _ Data) (Data, bool) {
		if value.presence == unknown {
			return scalar("?"), false
		}
		return value, true
	})
	text, _ := json.Marshal(declared.plain(marked))
	return string(text)
}

func TestPlan(t *testing.T) {
	for _, c := range []struct {
		name, config, prior string
		owned               Owned
		want                string
	}{
		{"a new object gets defaults and unknowns", `{"name":"A","port":{"p":{}}}`, ``, nil,
			`{"kind":"a","mode":"auto","name":"A","port":{"p":{"id":"?","on":true}},"zone":"?"}`},
		{"another spelling keeps the prior one", `{"name":"A","tags":["X","y"]}`, `{"name":"a","tags":["Y","x"]}`, nil,
			`{"mode":"auto","name":"a","port":{},"tags":["Y","x"]}`},
		{"what was found stays", `{"name":"a","port":{"p":{}}}`,
			`{"name":"a","note":"n","zone":"z","kind":"b","port":{"p":{"on":false}}}`, nil,
			`{"kind":"b","mode":"auto","name":"a","note":"n","port":{"p":{"on":false}},"zone":"z"}`},
		{"what an apply set is undone, unless that replaces", `{"name":"a","port":{"p":{}}}`,
			`{"name":"a","note":"n","kind":"b","mode":"x","port":{"p":{"on":false}}}`,
			Owned{"note", "kind", `port["p"].on`}, `{"kind":"b","mode":"auto","name":"a","port":{"p":{"on":true}}}`},
		{"blocks are matched by key", `{"name":"a","part":[{"name":"new"},{"name":"old","size":2}]}`,
			`{"name":"a","part":[{"name":"old","id":"1","size":1,"on":true}]}`, nil,
			`{"mode":"auto","name":"a","part":[{"id":"?","name":"new","on":true},{"id":"1","name":"old","on":true,"size":2}],"port":{}}`},
	} {
		if diff := cmp.Diff(c.want, show(declared.Plan(data(c.config), data(c.prior), c.owned))); diff != "" {
			t.Errorf("%s:\n%s", c.name, diff)
		}
	}
}

func TestOnlyAValueThatStateHasCanReplace(t *testing.T) {
	planned := data(`{"kind":"b"}`)
	if got := declared.Replacing(data(`{"kind":"a"}`), planned); got.String() != "kind" {
		t.Errorf("a changed value gives %v", got)
	}
	if got := declared.Replacing(data(`{}`), planned); got != nil {
		t.Errorf("a missing value gives %v", got)
	}
}

func TestRefresh(t *testing.T) {
	observed := data(`{"name":"a","note":"","zone":"z","tags":["t"],"extra":{"size":3}}`)
	for _, c := range []struct {
		prior string
		fill  Fill
		want  string
	}{
		{`{"name":"A"}`, FillNone, `{"mode":"auto","name":"A","zone":"z"}`},
		{`{"name":"b","note":"old","tags":[],"mode":"x"}`, FillNone, `{"mode":"x","name":"a","note":"","tags":["t"],"zone":"z"}`},
		{`{}`, FillUnmanaged, `{"mode":"auto","name":"a","note":"","tags":["t"],"zone":"z"}`},
		{`{}`, FillAll, `{"extra":{"size":3},"mode":"auto","name":"a","note":"","tags":["t"],"zone":"z"}`},
	} {
		if diff := cmp.Diff(c.want, show(declared.Refresh(data(c.prior), observed, c.fill))); diff != "" {
			t.Errorf("%s with fill %d:\n%s", c.prior, c.fill, diff)
		}
	}
	unreadable := declared.Store(model{Zone: Unknown[string]()})
	if got := show(declared.Refresh(data(`{"zone":"kept","note":"","tags":[]}`), unreadable,
		FillNone)); got != `{"mode":"auto","note":"","tags":[],"zone":"kept"}` {
		t.Errorf("unreadable and empty values give %s", got)
	}
}

func TestOnlyWhatAnApplyReachedIsOwned(t *testing.T) {
	prior := data(`{"note":"found","tags":["found"]}`)
	planned := data(`{"note":"ours","tags":["ours"],"part":[{"name":"p"}]}`)
	reached := data(`{"note":"ours","tags":["found"],"part":[{"name":"p"}]}`)
	if diff := cmp.Diff(Owned{"note", `part["p"]`, `part["p"].name`}, declared.Own(Owned{"ratio"}, prior, planned, reached)); diff != "" {
		t.Error(diff)
	}
}

func TestDeltaClearsRemovedLines(t *testing.T) {
	delta := declared.Delta(declared.Load(data(`{"name":"a","note":"n","tags":["t"],"zone":"z"}`)),
		declared.Load(data(`{"name":"B","zone":"z"}`)))
	if got := string(declared.Encode(delta)); got != `{"name":"b","note":"none","tags":[]}` {
		t.Error(got)
	}
}

func TestValidateNamesThePathAndHidesSecrets(t *testing.T) {
	var d Diagnostics
	declared.Validate(declared.Store(model{
		Secret: Known("hunter2"), Zone: Unknown[string](),
		Parts: SetOf([]part{{Name: Known("p")}, {Name: Known("p"), Size: Known[int64](10)}}),
		Ports: Map[part]{Known(map[string]Value[part]{"a": {}, "b": Known(part{ID: Known("x")})})},
	}), &d)
	var got []string
	for _, each := range d {
		got = append(got, each.Detail)
	}
	if diff := cmp.Diff([]string{
		"name is required.",
		"secret must be at most 3 characters long.",
		`More than one part names "p". Merge them into one.`,
		`part["p"].size is 10, but must be from 1 to 9.`,
		`port["a"] holds a null. Leave the element out instead.`,
		`port["b"].id is reported by the provider and cannot be set. Remove it.`,
	}, got); diff != "" {
		t.Error(diff)
	}
}

func TestStoredStateIsReadByItsShape(t *testing.T) {
	got := show(data(`{"name":7,"other":1,"secret":"s","tags":["a",1,null],"extra":[{"size":2}],
		"port":[{"name":"p","on":"yes"},{"size":1}],"part":{}}`))
	if diff := cmp.Diff(`{"extra":{"size":2},"port":{"p":{"name":"p"}},"tags":["a"]}`, got); diff != "" {
		t.Error(diff)
	}
}

func valueOf[T any](values *rapid.Generator[T]) *rapid.Generator[Value[T]] {
	return rapid.OneOf(rapid.Just(Value[T]{}), rapid.Just(Unknown[T]()), rapid.Map(values, Known[T]))
}

func TestWireRoundTrip(t *testing.T) {
	parts := rapid.Custom(func(t *rapid.T) part {
		return part{
			Name: valueOf(rapid.String()).Draw(t, "name"), Size: valueOf(rapid.Int64()).Draw(t, "size"),
			On: valueOf(rapid.Bool()).Draw(t, "on"),
		}
	})
	models := rapid.Custom(func(t *rapid.T) model {
		return model{
			Note: valueOf(rapid.String()).Draw(t, "note"), Ratio: valueOf(rapid.Float64Range(-1e6, 1e6)).Draw(t, "ratio"),
			Tags:  Set[string]{List[string]{valueOf(rapid.SliceOf(valueOf(rapid.String()))).Draw(t, "tags")}},
			Ports: Map[part]{valueOf(rapid.MapOf(rapid.String(), valueOf(parts))).Draw(t, "ports")},
			Parts: SetOf(rapid.SliceOf(parts).Draw(t, "parts")), Extra: valueOf(parts).Draw(t, "extra"),
		}
	})
	for seed := range 300 {
		var d Diagnostics
		sent := declared.Store(models.Example(seed))
		if received := declared.FromWire(declared.ToWire(sent, &d), &d); len(d) > 0 || !received.Equal(sent) {
			t.Fatalf("seed %d: sent %+v, received %+v, %v", seed, sent, received, d)
		}
	}
}

func TestSettleFillsTheUnknownElementsOfAMap(t *testing.T) {
	type labelled struct{ Labels Map[string] }
	object := Declare("", func(l *labelled) Fields { return Fields{Attr(&l.Labels, "labels", "", Computed)} })
	planned := object.FromJSON([]byte(`{"labels": {"a": "planned", "b": "", "c": ""}}`))
	elements := planned.items[0].items
	elements[1], elements[2] = Data{presence: unknown}, Data{presence: unknown}
	observed := object.FromJSON([]byte(`{"labels": {"0": "extra", "a": "other", "b": "seen"}}`))

	got := object.Load(object.Settle(planned, observed)).Labels.Get()
	if len(got) != 3 || got["a"] != Known("planned") || got["b"] != Known("seen") || !got["c"].IsNull() {
		t.Errorf("got %v, want a as planned, b as seen and c null", got)
	}
	if !planned.HasUnknown() {
		t.Error("the plan itself was changed")
	}
}

func TestWireAgreesWithTheProtocolLibrary(t *testing.T) {
	const text = `{"name":"a","ratio":0.1,"tags":["x"],"part":[{"name":"p","size":9007199254740993}],"port":{"b":{"on":true},"a":{}}}`
	var d Diagnostics
	want, err := (tfprotov6.DynamicValue{JSON: []byte(text)}).Unmarshal(declared.wireType)
	if got, failure := declared.ToWire(data(text), &d).Unmarshal(declared.wireType); err != nil || failure != nil || !got.Equal(want) {
		t.Errorf("encoded as %v: %v, %v", got, err, failure)
	}
	if got := declared.FromWire(&tfprotov6.DynamicValue{JSON: []byte(text)}, &d); len(d) > 0 || !got.Equal(data(text)) {
		t.Errorf("decoded as %s: %v", show(got), d)
	}
	whole := declared.ToWire(data(text), &d).MsgPack
	for n := range whole {
		var d Diagnostics
		if declared.FromWire(&tfprotov6.DynamicValue{MsgPack: whole[:n]}, &d); !d.HasError() {
			t.Errorf("the first %d bytes pass for an object", n)
		}
	}
}
