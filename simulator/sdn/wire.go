package sdn

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
)

const tenantID = "00000000000000000000000000000001"

// Fault is a refusal by the API.
type Fault struct {
	Message string `json:"message"`
	Code    int    `json:"code"`
	Title   string `json:"title"`
}

func (f *Fault) Error() string { return fmt.Sprintf("%d %s: %s", f.Code, f.Title, f.Message) }

type faultBody struct {
	Error Fault `json:"error"`
}

func refuse(code int, format string, arguments ...any) error {
	return &Fault{Message: fmt.Sprintf(format, arguments...), Code: code, Title: http.StatusText(code)}
}

func badRequest(format string, arguments ...any) error {
	return refuse(http.StatusBadRequest, format, arguments...)
}

func notFound(format string, arguments ...any) error {
	return refuse(http.StatusNotFound, format, arguments...)
}

// crash is bad input that the real service does not check and trips over.
func crash(format string, arguments ...any) error {
	return refuse(http.StatusInternalServerError, format, arguments...)
}

var escapeHTML = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func writeFault(w http.ResponseWriter, err error) {
	fault, ok := errors.AsType[*Fault](err)
	if !ok {
		writeFault(w, crash("%v", err))
		return
	}
	writeJSON(w, fault.Code, faultBody{Fault{escapeHTML.Replace(fault.Message), fault.Code, fault.Title}})
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	if status != http.StatusNoContent {
		_ = json.NewEncoder(w).Encode(body)
	}
}

// object is a JSON object in an answer.
type object map[string]any

// copyPresent leaves key out when the column lacks its value.
func (o object) copyPresent(key string, column map[string]string, from string) {
	if value, ok := column[from]; ok {
		o[key] = value
	}
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// input is a JSON object in a request.
type input map[string]json.RawMessage

func (in input) has(key string) bool { return in[key] != nil }

func (in input) decode(target any) error {
	text, err := json.Marshal(in)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, target)
}

// decodeStrictly is decode for the few calls that refuse unknown keys.
func (in input) decodeStrictly(target any, known ...string) error {
	unknown := slices.DeleteFunc(slices.Sorted(maps.Keys(in)), func(key string) bool { return slices.Contains(known, key) })
	if len(unknown) > 0 {
		return badRequest("Invalid data found: %s", strings.Join(unknown, ", "))
	}
	return in.decode(target)
}

func (in input) require(keys ...string) error {
	for _, key := range keys {
		if !in.has(key) {
			return badRequest("Mandatory data %s is missing", key)
		}
	}
	return nil
}

// readInput returns the object under envelope, or the whole body if there is none.
func readInput(r *http.Request, envelope string) (input, error) {
	var body, inner input
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		return nil, badRequest("Expecting value: %v", err)
	}
	if envelope == "" {
		return body, nil
	}
	if json.Unmarshal(body[envelope], &inner) != nil {
		return nil, badRequest("'%s'", envelope)
	}
	return inner, nil
}
