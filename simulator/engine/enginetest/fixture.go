package enginetest

func (r Rig) StoppedVM(name, settings string) (path string) {
	r.t.Helper()
	return r.Create("/vms", VMBody(name, IDs.Linux, settings))
}

func (r Rig) RunningVM(name, settings string) (path string) {
	r.t.Helper()
	path = r.StoppedVM(name, settings)
	r.Run("POST "+path+"/start", Action)
	return path
}

func (r Rig) NewDisk(settings string) (path string) {
	r.t.Helper()
	return r.Create("/disks", DiskBody(IDs.Data, "cow", GiB, settings))
}

func (r Rig) Attach(vm, disk string) (path string) {
	r.t.Helper()
	return r.Create(vm+"/diskattachments", AttachmentBody(disk, XML("active", true)))
}

// NewVLAN makes a network in the cluster Default, and returns a NIC on it.
func (r Rig) NewVLAN(name string) (network, nic string) {
	r.t.Helper()
	network = r.Create("/networks",
		XML("network", XML("name", name), `<vlan id="7"/>`, Ref("data_center", IDs.DataCenter)))
	r.Run("POST /clusters/"+IDs.Cluster+"/networks", Ref("network", network))
	profile := r.Get(network + "/vnicprofiles").Get("vnic_profile/@id")
	return network, XML("nic", XML("name", name), Ref("vnic_profile", profile))
}
