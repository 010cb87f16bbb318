package engine

import (
	"cmp"
	"fmt"
	"time"

	"terraform-provider-zvirt/simulator/search"
	"terraform-provider-zvirt/simulator/wire"
)

type job struct {
	object
	correlationID string
	owner         *principal
	Status        string `api:"status"`
	StartTime     string `api:"start_time"`
	EndTime       string `api:"end_time,omitempty"`
	AutoCleared   bool   `api:"auto_cleared"`
	External      bool   `api:"external"`
}

var jobFields = search.Fields[*job]{"correlation_id": one(func(j *job) string { return j.correlationID })}

func (j *job) render(*call) *wire.Element {
	return j.element("job").Fill(j).Add(j.owner.ref("owner"))
}

// jobTitles describe the jobs of the operations that have one, accepted or not.
var jobTitles = map[string]string{
	"add VM": "Creating VM %s", "edit VM": "Editing VM %s properties", "remove VM": "Removing VM %s from system",
	"run VM": "Launching VM %s", "shutdown VM": "Shutting down VM %s", "stop VM": "Stopping VM %s",
	"restart VM": "Rebooting VM %s", "hibernate VM": "Performing Hibernate action on VM %s",
	"migrate VM": "Migrating VM %s",

	"create Snapshot": "Creating VM Snapshot for VM %s", "remove Snapshot": "Removing Snapshot of VM %s",
	"revert to Snapshot": "Restoring VM Snapshot of VM %s",

	"add Virtual Disk": "Adding Disk %s", "edit Virtual Disk": "Updating Disk %s properties",
	"remove Virtual Disk": "Removing Disk %s", "move Virtual Disk": "Moving Disk %s",
	"copy Virtual Disk": "Copying Disk %s", "convert Virtual Disk": "Converting disk %s",

	"add Template": "Creating VM Template %s", "edit Template": "Editing Template %s properties",
	"remove Template": "Removing VM Template %s",

	"setup Networks": "Configuring networks on host %s",
	"add Network":    "Adding network %s", "edit Network": "Updating network %s",
	"remove Network": "Removing network %s",
}

// startJob opens a job that ends with the call's last step.
func (c *call) startJob(subject string) {
	c.job = c.jobs.add(&job{
		object: newObject("jobs", "", ""), correlationID: c.correlationID, owner: c.user,
		Status: "started", StartTime: timestamp(time.Now()), AutoCleared: true,
	})
	c.job.Description = fmt.Sprintf(cmp.Or(jobTitles[c.route.operation], "%s"), subject)
}

// traceRefusal leaves what a refused command does: a job, which then fails, and for some an event.
func (c *call) traceRefusal(f *fault) {
	if f.template == "" || jobTitles[c.route.operation] == "" {
		return
	}
	if c.subject == nil {
		c.startJob(c.body.Get("name"))
		return
	}
	c.startJob(c.subject.base().Name)
	cause := verbatim(" due to a failed validation: " + f.text(c.route.operation))
	switch c.route.operation {
	case "run VM":
		c.alert(54, c.subject, "Failed to run VM %s"+cause+" (User: "+c.user.login()+").")
	case "migrate VM":
		c.alert(65, c.subject, "Migration failed"+cause+" (VM: %s).")
	}
}

func (c *call) endJob(failed bool) {
	if c.job == nil {
		return
	}
	c.job.Status, c.job.EndTime = "finished", timestamp(time.Now())
	if failed {
		c.job.Status = "failed"
	}
}
