package harness

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"strconv"
	"strings"
)

// Instance is a resource instance in the state file.
type Instance struct {
	IndexKey   json.RawMessage `json:"index_key"`
	Status     string          `json:"status"` // "tainted", or empty
	Attributes json.RawMessage `json:"attributes"`
}

// State returns the root module's instances by address, such as zvirt_vm.web[0] or data.zvirt_cluster.this.
func (w *Workspace) State() map[string]Instance {
	w.t.Helper()
	var file struct {
		Resources []struct {
			Mode, Type, Name string
			Instances        []Instance
		}
	}
	raw, err := os.ReadFile(w.Path("terraform.tfstate"))
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(raw) == 0 {
		return nil
	} else if err := errors.Join(err, json.Unmarshal(raw, &file)); err != nil {
		w.t.Fatal(err)
	}
	instances := map[string]Instance{}
	for _, resource := range file.Resources {
		for _, instance := range resource.Instances {
			address := strings.TrimPrefix(resource.Mode+".", "managed.") + resource.Type + "." + resource.Name
			if instance.IndexKey != nil {
				address += "[" + string(instance.IndexKey) + "]"
			}
			instances[address] = instance
		}
	}
	return instances
}

// Attr returns an attribute by a path such as nic.nic1.mac or ip_addresses.0: a string as it is, and anything else as compact JSON.
func (w *Workspace) Attr(address, path string) string {
	w.t.Helper()
	instance, found := w.State()[address]
	if !found {
		w.t.Fatalf("%s is not in state", address)
	}
	raw := instance.Attributes
	for step := range strings.SplitSeq(path, ".") {
		var object map[string]json.RawMessage
		var array []json.RawMessage
		if i, err := strconv.Atoi(step); err == nil && json.Unmarshal(raw, &array) == nil && i < len(array) {
			raw = array[i]
		} else if json.Unmarshal(raw, &object) == nil && object[step] != nil {
			raw = object[step]
		} else {
			w.t.Fatalf("%s has no %s in %s", address, path, raw)
		}
	}
	var text *string
	if json.Unmarshal(raw, &text) == nil && text != nil {
		return *text
	}
	compact, _ := json.Marshal(raw) // it was parsed from the file
	return string(compact)
}

// ID returns a resource's id.
func (w *Workspace) ID(address string) string {
	w.t.Helper()
	return w.Attr(address, "id")
}
