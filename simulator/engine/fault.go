package engine

import (
	"fmt"
	"net/http"
	"strings"

	"terraform-provider-zvirt/simulator/wire"
)

// fault is a refusal. One without a reason is sent as its bare detail.
type fault struct {
	status         int
	reason, detail string
	// template is the detail before its values were put in: users' text must
	// not be taken for a placeholder.
	template string
	values   []any
}

func (f *fault) Error() string { return fmt.Sprintf(f.template, f.values...) + f.detail }

const operationFailed = "Operation Failed"

// refusal is the fault of a command. In its text "~" stands for "Cannot
// <operation>." and "^" for the operation alone.
func refusal(status int, text string, values ...any) error {
	return &fault{status: status, reason: operationFailed, template: "[" + text + "]", values: values}
}

func invalid(text string, values ...any) error {
	return refusal(http.StatusBadRequest, text, values...)
}

func conflict(text string, values ...any) error { return refusal(http.StatusConflict, text, values...) }

// when returns err if the condition holds, for use with cmp.Or.
func when(condition bool, err error) error {
	if condition {
		return err
	}
	return nil
}

func entityNotFound(label string) error {
	return &fault{status: http.StatusNotFound, reason: operationFailed, detail: "Entity not found: " + label}
}

// nullPointer is the answer of a command that uses an entity without looking whether it is there.
func nullPointer(string) error {
	return &fault{status: http.StatusInternalServerError, reason: operationFailed,
		template: "java.lang.NullPointerException"}
}

const syntaxReason = "Request syntactically incorrect."

func badSyntax(cause string) error {
	return &fault{status: http.StatusBadRequest, reason: syntaxReason, detail: cause}
}

var (
	errNotFound    = &fault{status: http.StatusNotFound}
	errImmutableID = &fault{status: http.StatusConflict, reason: "Broken immutability constraint", detail: "Attempt to set immutable field: id"}
	errAdminQuery  = &fault{status: http.StatusBadRequest, reason: operationFailed, detail: "query execution failed due to insufficient permissions."}

	errNotAuthorized   = refusal(http.StatusForbidden, "User is not authorized to perform this action.")
	errValidation      = refusal(http.StatusInternalServerError, "General command validation failure.")
	errNoSuchDomain    = invalid("~ Storage Domain doesn't exist.")
	errRelatedBusy     = conflict("~ Related operation is currently in progress. Please try again later.")
	errVMLocked        = conflict("Cannot ^: VM is locked. Please try again in a few minutes.")
	errVMBeingUpdated  = conflict("~ VM is being updated.")
	errSnapshotBusy    = conflict("~ The VM is performing an operation on a Snapshot. Please wait for the operation to finish, and try again.")
	errVMNotDown       = conflict("~ At least one of the VMs is not down.")
	errDeleteProtected = conflict("~ Delete protection is enabled. In order to delete, disable Delete protection first.")
	errNoDiskProfile   = refusal(http.StatusForbidden, "~ The user doesn't have permissions to attach Disk Profile to the Disk.")
	errNoSuchDisk      = invalid("~ The specified disk does not exist.")
	errTemplateAbsent  = invalid("~ The selected Storage Domain does not contain the VM Template.")
)

func (f *fault) text(operation string) string {
	template := strings.NewReplacer("~", "Cannot "+operation+".", "^", operation).Replace(f.template)
	return fmt.Sprintf(template, f.values...) + f.detail
}

func (f *fault) reply(r route) reply {
	switch f.reason {
	case syntaxReason:
		usage := wire.New("fault").Set("detail", "For correct usage, see: /ovirt-engine/apidoc ("+f.detail+")")
		return reply{status: f.status, element: usage.Set("reason", f.reason)}
	case "":
		return reply{status: f.status, text: f.detail}
	}
	element := wire.New("fault")
	if detail := f.text(r.operation); detail != "" {
		element.Set("detail", detail)
	}
	element.Set("reason", f.reason)
	if r.root == "action" && f.template != "" {
		element = wire.New("action", element).Set("status", "failed")
	}
	return reply{status: f.status, element: element}
}
