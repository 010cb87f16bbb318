package rest

import (
	"cmp"
	"fmt"
	"time"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/search"
)

var jobFields = search.Fields[*model.Job]{"correlation_id": One(func(j *model.Job) string { return j.CorrelationID })}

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

// StartJob opens a job that ends with the call's last step.
func (c *Call) StartJob(subject string) {
	c.job = c.Jobs.Add(&model.Job{
		Object: model.NewObject("jobs", "", ""), CorrelationID: c.correlationID, Owner: c.User,
		Status: "started", StartTime: model.Timestamp(time.Now()), AutoCleared: true,
	})
	c.job.Description = fmt.Sprintf(cmp.Or(jobTitles[c.Operation], "%s"), subject)
}

// ShowJob lists a started job for a request that is yet to be executed, until withdraw is called.
func (s *Server) ShowJob(correlationID string) (withdraw func()) {
	defer s.Lock()()
	c := s.InternalCall()
	c.correlationID = correlationID
	c.StartJob("")
	return func() {
		defer s.Lock()()
		delete(c.Jobs, c.job.ID)
	}
}

// traceRefusal leaves what a refused command does: a job, which then fails, and for some an event.
func (c *Call) traceRefusal(f *fault.Fault) {
	if f.Template == "" || jobTitles[c.Operation] == "" {
		return
	}
	if c.subject == nil {
		c.StartJob(c.Body.Get("name"))
		return
	}
	c.StartJob(c.subject.Base().Name)
	cause := Verbatim(" due to a failed validation: " + f.Text(c.Operation))
	switch c.Operation {
	case "run VM":
		c.Alert(54, c.subject, "Failed to run VM %s"+cause+" (User: "+c.User.Login()+").")
	case "migrate VM":
		c.Alert(65, c.subject, "Migration failed"+cause+" (VM: %s).")
	}
}

func (c *Call) endJob(failed bool) {
	if c.job == nil {
		return
	}
	c.job.Status, c.job.EndTime = "finished", model.Timestamp(time.Now())
	if failed {
		c.job.Status = "failed"
	}
}
