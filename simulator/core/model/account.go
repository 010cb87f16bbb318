package model

// The accounts that can sign in.
const (
	AdminUsername   = "admin@internal"
	LimitedUsername = "dev@internal"
	// RealmUsername is the limited user as it signs in through Keycloak.
	RealmUsername = "dev@ovirt@internalsso"
)

// Account is a user who can sign in.
type Account struct {
	Username, Password string
	User               *Principal
	Failures           int
}
