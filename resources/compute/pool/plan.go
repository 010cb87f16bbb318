package pool

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources/compute/template"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

func validate(config model, d *schema.Diagnostics) {
	if config.Size.IsKnown() && config.Prestarted.Get() > config.Size.Get() {
		d.Errorf(attr.Prestarted, "Contradictory settings", "prestarted is %d, more than size. Lower it.", config.Prestarted.Get())
	}
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	switch p.Operation {
	case lifecycle.Create:
		return errors.Join(checkPredecessor(ctx, e, p), checkTemplate(ctx, e, p))
	case lifecycle.Update:
		if p.Planned.Size.IsUnknown() {
			p.Warnf(attr.Size, "VMs may be deleted", "The size of pool %s is not known yet. If it turns out smaller, "+
				"apply deletes the VMs that are too many.", p.Prior.Name.Get())
			return nil
		}
		return errors.Join(nameLosses(ctx, e, p, p.Prior, p.Planned.Size.Get(), p.Planned.Force.Or(true)), warnOfCopies(ctx, e, p))
	case lifecycle.Replace:
		return nameLosses(ctx, e, p, p.Prior, 0, p.Planned.Force.Or(true))
	default:
		return nameLosses(ctx, e, p, p.Prior, 0, p.Prior.Force.Get())
	}
}

// checkPredecessor is for -replace, whose first plan looks like one with no change.
func checkPredecessor(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Predecessor == "" {
		return nil
	}
	old, err := e.Pools.Get(ctx, p.Predecessor)
	if err != nil {
		return client.UnlessGone(err)
	}
	replaced := model{Meta: lifecycle.Meta{ID: schema.Known(old.ID)}, Name: schema.FromPtr(old.Name)}
	return nameLosses(ctx, e, p, replaced, 0, p.Planned.Force.Or(true))
}

func nameLosses(ctx context.Context, e engine, p *lifecycle.Plan[model], pool model, size int64, force bool) error {
	if size >= pool.Size.Or(maxSize) {
		return nil
	}
	doomed, err := surplus(ctx, e, pool, size, force)
	if _, refused := errors.AsType[refusal](err); refused {
		p.Errorf(attr.Size, "A VM of the pool cannot be deleted", "This plan deletes VMs of pool %s, but %v.", pool.Name.Get(), err)
		return nil
	}
	var names []string
	for _, each := range doomed {
		names = append(names, each.name()+[]string{"", " (running)", " (held by a user)"}[each.cost()])
	}
	if len(names) > 0 {
		p.Warnf(attr.Size, "Data will be destroyed", "Pool %s loses %s, with their disks. The power of a running VM is cut. "+
			"If users take or return VMs before the apply, it chooses again.",
			pool.Name.Get(), schema.Join(names))
	}
	return err
}

func checkTemplate(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	_, err := template.Known(ctx, e.Templates, p.Diagnostics, attr.TemplateID, p.Planned.TemplateID)
	return err
}

// warnOfCopies is for an update, in which the engine may look for the disk's profile on the wrong domain.
func warnOfCopies(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	attachments, err := e.Templates.Disks(ctx, p.Prior.TemplateID.Get())
	for _, attached := range attachments {
		if len(client.Value(client.Value(attached.Disk).Domains).Items) > 1 {
			p.Warnf(attr.TemplateID, "The engine may refuse the change", "Disk %q of the pool's template is on several storage domains. "+
				"If apply fails for want of a disk profile, it has changed nothing. Leave that disk on one domain then.", attached.Alias())
		}
	}
	return client.UnlessGone(err)
}
