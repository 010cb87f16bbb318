package schema

import (
	"os"
	"reflect"
	"strconv"
	"strings"
)

// Variable returns the name of the environment variable for an attribute.
func Variable(prefix, name string) string { return prefix + strings.ToUpper(name) }

// FromEnvironment fills the null scalars of config from the variables that are set and not empty.
func (o *Object) FromEnvironment(config Data, prefix string, d *Diagnostics) Data {
	if config.IsNull() {
		config = Data{presence: known, items: make([]Data, len(o.attributes))}
	}
	return o.zip(nil, config, Data{}, func(at place, value, _ Data) (Data, bool) {
		// A file of variables saved on Windows leaves a carriage return on each value.
		text := strings.TrimSuffix(os.Getenv(Variable(prefix, at.Name)), "\r")
		if !value.IsNull() || text == "" {
			return value, false
		}
		parsed, expected, err := at.parse(text)
		if err != nil {
			d.Errorf(at.path(), "Invalid value for "+at.Name, "%s is %q, but must be %s.", Variable(prefix, at.Name), text, expected)
			return value, false
		}
		return scalar(parsed), false
	})
}

func (a *Attribute) parse(text string) (value any, expected string, err error) {
	switch a.element.Kind() {
	case reflect.Bool:
		value, err = strconv.ParseBool(strings.ToLower(strings.TrimSpace(text)))
		return value, "true or false", err
	case reflect.Float64:
		value, err = strconv.ParseFloat(strings.TrimSpace(text), 64)
		return value, "a number such as 2.5", err
	default:
		return text, "", nil
	}
}
