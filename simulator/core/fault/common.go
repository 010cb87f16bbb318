package fault

import (
	"net/http"
	"strings"
)

// EntityNotFound is the 404 that has a body.
func EntityNotFound(label string) error {
	return &Fault{Status: http.StatusNotFound, Reason: operationFailed, Detail: "Entity not found: " + label}
}

// NullPointer is the answer of a command that uses an entity without looking whether it is there.
func NullPointer(string) error {
	return &Fault{Status: http.StatusInternalServerError, Reason: operationFailed,
		Template: "java.lang.NullPointerException"}
}

// BadProperties refuses the custom properties with these keys.
func BadProperties(cause string, keys ...string) error {
	return Invalid("Cannot ^ if some of the specified custom properties %s. The keys are: %s", cause, strings.Join(keys, ","))
}

// These are given by more than one package. Any other refusal is written where it is given.
var (
	ErrNotFound    = &Fault{Status: http.StatusNotFound}
	ErrImmutableID = &Fault{
		Status: http.StatusConflict, Reason: "Broken immutability constraint", Detail: "Attempt to set immutable field: id",
	}
	ErrAdminQuery = &Fault{
		Status: http.StatusBadRequest, Reason: operationFailed,
		Detail: "query execution failed due to insufficient permissions.",
	}

	ErrNotAuthorized = New(http.StatusForbidden, "User is not authorized to perform this action.")
	ErrValidation    = New(http.StatusInternalServerError, "General command validation failure.")
	ErrNoSuchDomain  = Invalid("~ Storage Domain doesn't exist.")
	ErrRelatedBusy   = Conflict("~ Related operation is currently in progress. Please try again later.")
	ErrSnapshotBusy  = Conflict("~ The VM is performing an operation on a Snapshot. " +
		"Please wait for the operation to finish, and try again.")
	ErrVMNotDown     = Conflict("~ At least one of the VMs is not down.")
	ErrRunsStateless = Conflict("Cannot create Snapshot. The VM is running as Stateless. " +
		"Please try again when VM is not running as Stateless.")
	ErrMakingTemplate = Conflict("~ Template is being created from this VM.")
)
