package lifecycle

import (
	"context"

	"terraform-provider-zvirt/schema"
)

// Resource is a kind of managed object. M is its model, which embeds Meta. E lists the parts of the client
// that it uses: see Bind. Models hold canonical spellings; the user's own are put back on the way out.
type Resource[M, E any] struct {
	Name   string // such as "zvirt_vm"
	Noun   string // such as "VM", as it reads within a sentence
	Schema schema.Of[M]
	// Identity is the attributes that, joined by "/", make an import id. The default is id.
	Identity schema.Fields
	// HoldsData keeps drift from planning a replacement.
	HoldsData bool
	// Drifting is those of the attributes that replace which the engine is known to change by itself. Optional.
	Drifting schema.Fields
	// Memo, if set, points at the part of a model that is kept, as JSON, in private state.
	Memo func(*M) any
	// Status, if set, points at the attribute that says "tainted" while the object is half-made.
	Status func(*M) *schema.String

	// Validate checks what single attributes cannot. Any value may be unknown. Optional.
	Validate func(config M, d *schema.Diagnostics)
	// Plan adjusts the planned state. It must be a pure function of p, because core plans again at apply. Optional.
	Plan func(p *Plan[M])
	// Check asks the engine about a plan that changes something. It may only add diagnostics. Optional.
	Check func(ctx context.Context, e E, p *Plan[M]) error

	// Read returns the object as the engine shows it, with unknown for what cannot be read, or client.ErrNotFound.
	Read func(ctx context.Context, e E, r *Read[M]) (M, error)
	// Create calls a.Made as soon as the object may exist.
	Create func(ctx context.Context, e E, a *Apply[M]) error
	// Update is not called when only StateOnly attributes change, unless the resource has a Memo. Optional if nothing changes in place.
	Update func(ctx context.Context, e E, a *Apply[M]) error
	// Delete succeeds if the object is already gone.
	Delete func(ctx context.Context, e E, a *Apply[M]) error
	// Aftermath returns a sentence for the end of a failed apply's error, or "". state is what the last look
	// showed or, unless confirmed, what the apply last knew. Optional.
	Aftermath func(state, planned M, confirmed bool) string

	// Uses lists the other objects that a model names. Optional.
	Uses func(M) []Use
	// Abandons returns what an update only stops managing, and so does not give up. Optional.
	Abandons func(*Change[M]) M
	// UsesUnseen means that the object has holds which its model does not show, and that last as long as it does.
	UsesUnseen bool
	// Users asks the engine what keeps it from deleting the object. With it, the object can be handed over. Optional.
	Users func(ctx context.Context, e E, m M) ([]User, error)
	// Parts lists the other ids that end with the object. Optional.
	Parts func(M) []schema.String
	// Rename frees the name of an object that is handed over, or whose name another takes. Optional.
	Rename func(ctx context.Context, e E, m M, name string) error

	// Import turns an import id into as much of a model as Read needs.
	Import func(ctx context.Context, e E, id string) (M, error)
	// Conflict, for objects with unique names, returns the import id of one that has the planned name, or "". Optional.
	Conflict func(ctx context.Context, e E, planned M) (string, error)
	// NeverAdopted, if set, is why adopt_existing does not apply, as it reads after "because".
	NeverAdopted string
	// Disposable means that an object which the plan destroys may go early, for a new one that it is in the way of.
	Disposable bool
	// AlwaysAdopted is for an object that is no more than a link between two others.
	AlwaysAdopted bool
	// Upgrades open the states of older schema versions, and so set the present one. Optional.
	Upgrades Upgrades
	// Moves converts the state of other resource types, by their names. Optional.
	Moves map[string]func(raw []byte) (M, error)
}

// Meta holds the attributes that every resource has.
type Meta struct {
	ID       schema.String
	Imported schema.Bool
	Timeouts schema.Value[Timeouts]
}

func (m *Meta) meta() *Meta { return m }

func metaOf[M any](model *M) *Meta { return any(model).(interface{ meta() *Meta }).meta() }

// Declare is schema.Declare for a model that embeds Meta.
func Declare[M any](doc string, declare func(*M) schema.Fields) schema.Of[M] {
	return schema.Declare(doc, func(model *M) schema.Fields {
		meta := metaOf(model)
		return append(declare(model),
			schema.Attr(&meta.ID, "id", "The object's id.", schema.Computed, schema.UUID),
			schema.Attr(&meta.Imported, "imported", "Whether the object was imported, adopted, moved from the oVirt provider "+
				"or upgraded from 1.x. The settings that it came with stay when their lines are removed.", schema.Computed),
			schema.Attr(&meta.Timeouts, "timeouts", "How long each operation may take.", timeoutsSchema, schema.StateOnly))
	})
}

// State is an object as core stores it.
type State struct {
	Data    schema.Data
	Private []byte
}

// Kind is a Resource as the protocol server sees it.
type Kind interface {
	TypeName() string
	Object() *schema.Object
	Version() int64
	IdentityNames() []string
	ValidateConfig(config schema.Data, d *schema.Diagnostics)
	PlanChange(ctx context.Context, run *Run, config schema.Data, prior State, d *schema.Diagnostics) (planned State,
		replacing schema.Fields)
	ApplyChange(ctx context.Context, run *Run, config, prior schema.Data, planned State, d *schema.Diagnostics) State
	ReadState(ctx context.Context, run *Run, prior State, d *schema.Diagnostics) State
	ImportState(ctx context.Context, run *Run, id string, d *schema.Diagnostics) State
	UpgradeState(version int64, raw []byte, d *schema.Diagnostics) schema.Data
	MoveState(sourceType string, raw []byte, d *schema.Diagnostics) schema.Data

	deleteIfHandedOver(ctx context.Context, run *Run, id string, d *schema.Diagnostics)
}

// TypeName implements Kind.
func (r *Resource[M, E]) TypeName() string { return r.Name }

// Object implements Kind.
func (r *Resource[M, E]) Object() *schema.Object { return r.Schema.Object }

// IdentityNames implements Kind.
func (r *Resource[M, E]) IdentityNames() []string { return r.identity().Names() }

func (r *Resource[M, E]) identity() schema.Fields {
	if r.Identity == nil {
		return schema.FieldsOf(metaOf(&r.Schema.Fields).ID)
	}
	return r.Identity
}

// ValidateConfig implements Kind.
func (r *Resource[M, E]) ValidateConfig(config schema.Data, d *schema.Diagnostics) {
	validate(r.Schema, r.Validate, config, d)
}

// validate runs the rules across attributes only on values that are sound one by one.
func validate[M any](declared schema.Of[M], rules func(M, *schema.Diagnostics), config schema.Data, d *schema.Diagnostics) {
	if declared.Validate(config, d); rules != nil && !d.HasError() {
		rules(declared.Load(config), d)
	}
}

// tainted is the status of a half-made object. Core never tells a provider about taint, so the status marks it.
const tainted = "tainted"

func (r *Resource[M, E]) isHalfMade(model M) bool {
	return r.Status != nil && r.Status(&model).Get() == tainted
}

func (r *Resource[M, E]) markHalfMade(model *M) {
	if r.Status != nil {
		*r.Status(model) = schema.Known(tainted)
	}
}

// Catalog is everything that the provider offers.
type Catalog struct {
	// Provider declares the provider block, for which Connect begins a run.
	Provider *schema.Object
	Connect  func(block schema.Data, userAgent string, d *schema.Diagnostics) *Run

	Resources   []Kind
	DataSources []Source
	Lists       []Lister
	Actions     []Invoker
	Functions   []Function
}
