package engine

import (
	"cmp"
	"net/http"
	"slices"
	"time"
)

// turn puts a VM on a new course, which cancels the steps still due.
func (v *vm) turn(to status) {
	v.transition++
	v.status = to
}

// next is like later for a step that a change of course cancels.
func (c *call) next(v *vm, step func()) { c.nextAfter(v, c.config.OpTime, step) }

func (c *call) nextAfter(v *vm, d time.Duration, step func()) {
	transition := v.transition
	c.after(d, func() {
		if v.transition == transition {
			step()
		}
	})
}

// startOptions are the parameters of a start.
type startOptions struct {
	Pause             bool     `api:"pause"`
	UseInitialization bool     `api:"use_initialization"`
	UseCloudInit      *bool    `api:"use_cloud_init"`
	UseSysprep        *bool    `api:"use_sysprep"`
	UseIgnition       *bool    `api:"use_ignition"`
	BootOrder         []string `api:"vm/os/boot/devices/device" enum:"hd cdrom network"`

	once           bool
	rebooting      bool // no quota is checked
	initialization *Initialization
}

// mechanism returns how this start initializes the guest, if it does.
func (o *startOptions) mechanism(v *vm) (Mechanism, error) {
	var forced []Mechanism
	declined, own := false, v.config.os().initMechanism()
	for m, flag := range map[Mechanism]*bool{CloudInit: o.UseCloudInit, Sysprep: o.UseSysprep, Ignition: o.UseIgnition} {
		if flag != nil && *flag {
			forced = append(forced, m)
		}
		declined = declined || flag != nil
	}
	switch {
	case len(forced) > 1:
		return "", &fault{status: http.StatusConflict, reason: "Cannot use multiple initialization tags simultaneously when running VM."}
	case o.initialization == nil:
		return "", nil
	case slices.Contains(forced, own), !declined && (o.UseInitialization || !v.initialized):
		return own, nil
	}
	return "", nil
}

func (c *call) startVM(v *vm) error {
	options := startOptions{once: c.body.Has("vm")}
	initialization, err := mergeInitialization(c.body.Find("vm/initialization"), v.config.Initialization)
	options.initialization = initialization
	if err := cmp.Or(err, merge(c.body, &options), v.busy, v.checkSnapshotsIdle(),
		when(v.is(imageLocked), errVMLocked), v.needStatus(down, paused, suspended)); err != nil {
		return err
	}
	if err := c.start(v, options); err != nil {
		return err
	}
	c.startJob(v.Name)
	return c.complete()
}

func (c *call) start(v *vm, options startOptions) error {
	if v.is(paused) {
		v.turn(poweringUp)
		c.next(v, func() { c.reachUp(v) })
		return nil
	}
	if _, _, err := c.planRun(v, options); err != nil {
		return err
	}
	switch {
	case v.is(down) && v.statelessSnapshot() != nil:
		c.dropLeftSnapshot(v)
	case v.is(down) && v.config.Stateless:
		c.startStateless(v, func() error { return c.runVM(v, options) })
	default:
		return c.runVM(v, options)
	}
	return nil
}

// planRun validates a start, and returns where and how it would happen.
func (c *call) planRun(v *vm, options startOptions) (*host, Mechanism, error) {
	mechanism, mechanismErr := options.mechanism(v)
	h, hostErr := c.schedule(v, c.hostsOf(v.cluster))
	if err := cmp.Or(mechanismErr, v.checkBoot(options.BootOrder), hostErr); err != nil {
		return nil, "", err
	}
	if options.rebooting {
		return h, mechanism, nil
	}
	return h, mechanism, c.checkRunQuota(v, &v.config)
}

func (c *call) runVM(v *vm, options startOptions) error {
	h, mechanism, err := c.planRun(v, options)
	if err != nil {
		return err
	}
	if err := c.bindPorts(h, v.nics...); err != nil {
		return err
	}
	c.record(v, Start)
	if v.is(suspended) {
		v.moveTo(h)
		v.turn(waitForLaunch)
		c.next(v, func() {
			v.status = restoring
			c.next(v, func() { c.reachUp(v) })
		})
		return nil
	}
	v.run = run{started: timestamp(time.Now()), cdrom: v.config.CDROM, once: options.once, bootOrder: options.BootOrder}
	v.moveTo(h)
	v.turn(waitForLaunch)
	c.next(v, func() { c.launch(v, options, mechanism) })
	return nil
}

func (v *vm) checkBoot(once []string) error {
	order := v.config.BootOrder
	if once != nil {
		order = once
	}
	plugged := filter(v.disks(), func(d *disk) bool { return byID(v.attachments, d.id).Active })
	missing := v.cluster.missingNetworks(v.nics)
	return cmp.Or(
		when(slices.Equal(order, []string{"hd"}) && len(plugged) == 0, conflict("Cannot ^ without at least one bootable disk.\nAlternatives:\n"+
			"- Create a disk for this VM, and rerun the VM.\n- Change the boot sequence using the Edit VM command (Boot Option Sub-Tab).\n"+
			"- Use the 'Run Once' command to select a different boot option and rerun the VM.")),
		when(slices.Equal(order, []string{"network"}) && len(v.nics) == 0, conflict("VM is configured to be 'Network bootable', but no Network Interface is configured.\n"+
			"Alternatives:\n- Select a different boot device (using the 'Run Once' command or 'Edit VM' command on Boot Option Sub-Tab).\n"+
			"- Configure Network Interface and rerun the VM.")),
		checkUnlocked(plugged...),
		when(v.config.Stateless && v.config.HighlyAvailable, conflict("~ Highly Available Virtual servers can not be run as stateless.")),
		when(missing != "", conflict("Failed ^. The following networks (%s) are not defined in the cluster.", missing)),
	)
}

func (c *call) launch(v *vm, options startOptions, mechanism Mechanism) {
	if c.doomed || c.guest(v).failsToBoot(v.config) {
		c.doomed = true
		c.alert(54, v, "Failed to run VM %s.")
		c.reachDown(v, func() {})
		return
	}
	v.initialized = true
	if mechanism != "" {
		v.initRuns = append(v.initRuns, InitializationRun{mechanism, *options.initialization})
	}
	if options.Pause || v.config.StartPaused {
		v.status = paused
		return
	}
	v.status = poweringUp
	c.next(v, func() { c.reachUp(v) })
}

func (c *call) reachUp(v *vm) {
	v.status, v.run.upSince = up, time.Now()
	c.record(v, Up)
	c.note(32, v, "VM %s started.")
}

func (c *call) reachDown(v *vm, then func()) {
	v.moveTo(nil)
	v.turn(down)
	v.run, v.stopped = run{}, timestamp(time.Now())
	c.record(v, Down)
	c.note(61, v, "VM %s is down.")
	for _, n := range v.nics {
		n.outOfSync = false
	}
	// Staged settings are applied first, so the return to a stateless snapshot takes them back.
	undo := then
	if v.statelessSnapshot() != nil {
		undo = func() { c.next(v, func() { c.undoRun(v, then) }) }
	}
	if v.next != nil {
		c.applyNextRun(v, undo)
	} else {
		undo()
	}
}

func (c *call) shutdownVM(v *vm) error { return c.powerOff(v, v.is(up, migrating)) }
func (c *call) stopVM(v *vm) error     { return c.powerOff(v, false) }

func (c *call) powerOff(v *vm, graceful bool) error {
	switch {
	case v.is(down):
		return c.complete()
	case v.is(saving, restoring):
		return conflict("~ VM is in saving/restoring state.\n-Please try again when the VM is either up or down.")
	case v.is(imageLocked):
		return conflict("~ VM is not running.")
	case graceful:
		c.record(v, Shutdown)
		c.askGuestToStop(v, func() {})
	default:
		c.record(v, HardStop)
		v.turn(poweringDown)
		c.next(v, func() { c.reachDown(v, func() {}) })
	}
	c.startJob(v.Name)
	return c.complete()
}

func (c *call) askGuestToStop(v *vm, then func()) {
	v.turn(poweringDown)
	c.nextAfter(v, c.config.OpTime+c.guest(v).ShutdownDelay, func() {
		if c.doomed || c.guest(v).IgnoresShutdown {
			v.status = up
			c.alert(147, v, "Shutdown of VM %s failed.")
			return
		}
		c.reachDown(v, then)
	})
}

func (c *call) rebootVM(v *vm) error {
	if err := v.needStatus(up, poweringUp); err != nil {
		return err
	}
	c.startJob(v.Name)
	c.record(v, Reboot)
	if v.next == nil {
		v.turn(rebooting)
		v.run.upSince = time.Time{}
		c.next(v, func() { c.reachUp(v) })
		return c.complete()
	}
	c.askGuestToStop(v, func() {
		if v.is(down) && c.start(v, startOptions{rebooting: true}) != nil {
			c.alert(54, v, "Failed to run VM %s.")
		}
	})
	return c.complete()
}

func (c *call) suspendVM(v *vm) error {
	if err := cmp.Or(v.busy, when(!v.is(up), conflict("~ VM is not up."))); err != nil {
		return err
	}
	c.startJob(v.Name)
	c.record(v, Suspend)
	v.turn(saving)
	c.next(v, func() {
		v.moveTo(nil)
		v.status, v.run.upSince = suspended, time.Time{}
	})
	return c.unfinished()
}
