package sdn

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

// collection is one kind of object in the API. A nil call answers 405.
type collection struct {
	singular string
	list     func(*state) ([]object, error)
	read     func(db *state, id string) (object, error)
	create   func(*state, input) (object, error)
	update   func(db *state, id string, in input) (object, error)
	remove   func(db *state, id string) error
}

var collections = map[string]collection{
	"networks": {
		"network", (*state).listNetworks, (*state).readNetwork,
		(*state).createNetwork, (*state).updateNetwork, (*state).deleteNetwork,
	},
	"subnets": {
		"subnet", (*state).listSubnets, (*state).readSubnet,
		(*state).createSubnet, (*state).updateSubnet, (*state).deleteSubnet,
	},
	"ports": {
		"port", (*state).listPorts, (*state).readPort,
		(*state).createPort, (*state).updatePort, (*state).deletePort,
	},
	"routers": {
		"router", (*state).listRouters, (*state).readRouter,
		(*state).createRouter, (*state).updateRouter, (*state).deleteRouter,
	},
	"security-groups": {
		"security_group", (*state).listGroups, (*state).readGroup,
		(*state).createGroup, (*state).updateGroup, (*state).deleteGroup,
	},
	"security-group-rules": {
		"security_group_rule", (*state).listRules, (*state).readRule,
		(*state).createRule, nil, (*state).deleteRule,
	},
	"floatingips": {singular: "floatingip", list: func(*state) ([]object, error) { return nil, nil }},
	"extensions": {singular: "extension", list: func(*state) ([]object, error) {
		const name = "Neutron Extra Route"
		return []object{{
			"alias": "extraroute", "name": name, "description": name,
			"updated": "2022-02-28T00:00:00-00:00", "links": []object{},
		}}, nil
	}},
}

var routerActions = map[string]func(db *state, id string, in input) (object, error){
	"add_router_interface":    (*state).addInterface,
	"remove_router_interface": (*state).removeInterface,
}

func incorrectPath(r *http.Request) error { return notFound("Incorrect path: %s", r.URL.Path) }

func methodNotAllowed(r *http.Request) error {
	return refuse(http.StatusMethodNotAllowed, "Method not allowed: %s", r.Method)
}

func (s *Service) serveNetwork(w http.ResponseWriter, r *http.Request) {
	var answer object
	err := s.store.with(func(db *state) (err error) {
		answer, err = db.dispatch(r)
		return err
	})
	switch {
	case err != nil:
		writeFault(w, err)
	case r.Method == http.MethodPost:
		writeJSON(w, http.StatusCreated, answer)
	case r.Method == http.MethodDelete:
		writeJSON(w, http.StatusNoContent, nil)
	default:
		writeJSON(w, http.StatusOK, answer)
	}
}

func (db *state) dispatch(r *http.Request) (object, error) {
	path, versioned := strings.CutPrefix(strings.TrimSuffix(r.URL.Path, "/"), "/v2.0/")
	name, rest, _ := strings.Cut(path, "/")
	id, action, _ := strings.Cut(rest, "/")
	kind, known := collections[name]
	switch {
	case !versioned || !known || action != "" && (name != "routers" || routerActions[action] == nil):
		return nil, incorrectPath(r)
	case action == "":
		return kind.serve(db, r, id)
	case r.Method != http.MethodPut:
		return nil, methodNotAllowed(r)
	}
	in, err := readInput(r, "")
	if err != nil {
		return nil, err
	}
	return routerActions[action](db, id, in)
}

func (c collection) serve(db *state, r *http.Request, id string) (object, error) {
	wrap := func(one object, err error) (object, error) { return object{c.singular: one}, err }
	switch {
	case r.Method == http.MethodGet && id == "":
		all, err := c.list(db)
		return object{c.singular + "s": filter(all, r.URL.Query())}, err
	case r.Method == http.MethodGet && c.read != nil:
		return wrap(c.read(db, id))
	case r.Method == http.MethodDelete && id != "" && c.remove != nil:
		return nil, c.remove(db, id)
	case r.Method == http.MethodPost && id == "" && c.create != nil, r.Method == http.MethodPut && id != "" && c.update != nil:
		in, err := readInput(r, c.singular)
		if err != nil {
			return nil, err
		}
		if id == "" {
			return wrap(c.create(db, in))
		}
		return wrap(c.update(db, id, in))
	}
	return nil, methodNotAllowed(r)
}

// filter compares strings and booleans only: any other key matches nothing.
func filter(all []object, query url.Values) []object {
	query.Del("limit")
	kept := []object{}
	for _, one := range all {
		matches := true
		for key := range query {
			switch value := one[key].(type) {
			case string:
				matches = matches && value == query.Get(key)
			case *string:
				matches = matches && value != nil && *value == query.Get(key)
			case bool:
				matches = matches && strings.EqualFold(strconv.FormatBool(value), query.Get(key))
			default:
				matches = false
			}
		}
		if matches {
			kept = append(kept, one)
		}
	}
	return kept
}

// renderAll fails as a whole if one row cannot be shown.
func renderAll[T any](rows []*T, render func(*T) (object, error)) ([]object, error) {
	all := []object{}
	for _, row := range rows {
		one, err := render(row)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, nil
}
