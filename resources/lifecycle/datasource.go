package lifecycle

import (
	"context"

	"terraform-provider-zvirt/schema"
)

// DataSource reads something that Terraform does not manage.
type DataSource[M, E any] struct {
	Name, Noun string
	Schema     schema.Of[M]
	// Validate checks what single attributes cannot. Any value may be unknown. Optional.
	Validate func(config M, d *schema.Diagnostics)
	// Read returns the result. Its arguments are put back as the user wrote them.
	Read func(ctx context.Context, e E, config M) (M, error)
}

// Source is a DataSource as the protocol server sees it.
type Source interface {
	TypeName() string
	Object() *schema.Object
	ValidateConfig(config schema.Data, d *schema.Diagnostics)
	ReadData(ctx context.Context, run *Run, config schema.Data, d *schema.Diagnostics) schema.Data
}

// TypeName implements Source.
func (s *DataSource[M, E]) TypeName() string { return s.Name }

// Object implements Source.
func (s *DataSource[M, E]) Object() *schema.Object { return s.Schema.Object }

// ValidateConfig implements Source.
func (s *DataSource[M, E]) ValidateConfig(config schema.Data, d *schema.Diagnostics) {
	validate(s.Schema, s.Validate, config, d)
}

// ReadData implements Source.
func (s *DataSource[M, E]) ReadData(ctx context.Context, run *Run, config schema.Data, d *schema.Diagnostics) schema.Data {
	if s.ValidateConfig(config, d); d.HasError() {
		return schema.Data{}
	}
	var result M
	arguments, err := s.Schema.Load(config), errNotConnected
	if run.IsConnected() {
		result, err = s.Read(ctx, Bind[E](run), arguments)
	}
	if err != nil {
		report(d, reading, s.Noun, "", err)
		return schema.Data{}
	}
	found := s.Schema.Store(s.Schema.Overlay(result, arguments))
	return s.Schema.Settle(s.Schema.Respell(found, config), schema.Data{})
}
