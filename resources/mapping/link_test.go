package mapping

import (
	"errors"
	"reflect"
	"testing"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/schema"
)

func TestWhatAnAbsentFieldReadsAs(t *testing.T) {
	for name, c := range map[string]struct {
		link func(Direction, *schema.String, **string)
		want schema.String
	}{
		"Link":     {Link[string], schema.String{}},
		"LinkOr":   {func(d Direction, a *schema.String, f **string) { LinkOr(d, a, f, "none") }, schema.Known("none")},
		"LinkText": {LinkText, schema.String{}},
	} {
		attribute := schema.Known("a")
		var field *string
		if c.link(ToEngine, &attribute, &field); client.Value(field) != "a" {
			t.Errorf("%s sends %v", name, field)
		}
		if c.link(FromEngine, &attribute, new(*string)); attribute != c.want {
			t.Errorf("%s reads %v, want %v", name, attribute, c.want)
		}
	}
}

func TestOnlyAKnownIDIsSentAndAnEmptyOneClears(t *testing.T) {
	for name, c := range map[string]struct {
		id   schema.String
		want *client.Ref
	}{
		"known":   {schema.Known("a"), &client.Ref{ID: "a"}},
		"cleared": {schema.Known(""), &client.Ref{}},
		"null":    {schema.String{}, nil},
		"unknown": {schema.Unknown[string](), nil},
	} {
		var got *client.Ref
		if LinkRef(ToEngine, &c.id, &got); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestOnlyAnInvalidValueIsRefusedAtItsPath(t *testing.T) {
	paths := Paths{"ip": schema.At(&schema.Attribute{Name: "gateway"})}
	var d schema.Diagnostics
	for _, field := range []string{"ip", "name"} {
		if err := paths.Refuse(&d, client.Invalid(field, "is wrong")); err != nil {
			t.Error(err)
		}
	}
	err := paths.Refuse(&d, client.ErrHidden)
	if !errors.Is(err, client.ErrHidden) || len(d) != 2 || d[0].Path.String() != "gateway" || d[1].Path.String() != "name" {
		t.Errorf("got %v, %v", d, err)
	}
}
