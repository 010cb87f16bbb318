package contract

import (
	"fmt"
	"strings"
)

var permissionClauses = []clause{
	about("permissions", permissions),
	about("permissions of a maker", permissionsOfMaker),
	about("users", users),
	about("groups", groups, group),
}

// roles are the ids of built-in roles, which are the same on every engine.
var roles = map[string]string{
	"userRole": "00000000-0000-0000-0001-000000000001", "userVMManager": "def00006-0000-0000-0000-def000000006",
	"templateUser": "def00009-0000-0000-0000-def000000009", "networkAdmin": "def00005-0000-0000-0000-def000000005",
	"profileUser": "def0000a-0000-0000-0000-def000000010", "diskProfileUser": "def00020-0000-0000-0000-abc000000010",
	"quotaConsumer": "def0000a-0000-0000-0000-def00000000a",
}

func grant(role, kind, holder string) string {
	return fmt.Sprintf(`<permission><role id="{%s}"/><%s id="{%s}"/></permission>`, role, kind, holder)
}

func permissions(s *script) {
	s.get("").gives(200).keep("me", "authenticated_user/@id")
	s.blankVM("vm", "")
	s.post("/vms/{vm}/permissions", grant("userRole", "user", "me")).
		gives(201, "role/@id={userRole}", "user/@id={me}", "vm/@id={vm}").as("grant")
	s.post("/vms/{vm}/permissions", grant("userRole", "user", "me")).gives(201, "@id={grant}")
	s.get("/permissions/{grant}").gives(200, "vm/@id={vm}", "user/@id={me}")

	// In an object's list, what it inherits looks like its own. Only a read by id tells them apart.
	s.get("/permissions").gives(200, "!permission[@id={grant}]").keep("inherited", "permission[user]/@id")
	s.get("/vms/{vm}/permissions").gives(200, "permission[@id={inherited}]/vm/@id={vm}", "permission[@id={grant}]")
	s.get("/permissions/{inherited}").gives(200, "!vm")
	s.delete("/permissions/{grant}").gives(200)
	s.get("/permissions/{grant}").findsNothing()

	// The site's own objects get only a grant that must be refused.
	s.get("/hosts").gives(200).keep("host", "host[cluster/@id={cluster}]/@id")
	for _, object := range []string{
		"", "/datacenters/{dc}", "/clusters/{cluster}", "/hosts/{host}", "/storagedomains/{domain}",
	} {
		s.get(object+"/permissions").gives(200, "permission[@id={inherited}]")
		s.post(object+"/permissions", grant("missing", "user", "me")).
			refused(400, "Cannot add permission, invalid Role id")
	}
}

func permissionsOfMaker(s *script) {
	s.get("").gives(200).keep("me", "authenticated_user/@id")
	s.network()
	s.get("/networks/{network}/permissions").gives(200, "permission[role/@id={networkAdmin}][user/@id={me}]")
	s.get("/vnicprofiles/{ownProfile}/permissions").gives(200, "permission[role/@id={networkAdmin}][user/@id={me}]",
		"!permission[role/@id={profileUser}][group/@id={everyone}]")
	s.post("/vnicprofiles/{ownProfile}/permissions", grant("profileUser", "group", "everyone")).gives(201).as("grant")
	s.get("/permissions/{grant}").gives(200, "group/@id={everyone}", "!vnic_profile")
}

func users(s *script) {
	s.get("").gives(200).keep("me", "authenticated_user/@id")
	s.get("/users").gives(200).keep("login", "user[@id={me}]/principal").keep("directory", "user[@id={me}]/domain/name")
	s.post("/users", `<user><principal>{login}</principal><user_name>{login}@{directory}</user_name>
		<domain><name>{directory}</name></domain></user>`).gives(201, "@id={me}")
	s.get("/groups").gives(200, "group[@id={everyone}]/name=Everyone")
	s.post("/groups", `<group><name>{name}</name><domain><name>{directory}</name></domain></group>`).
		refused(404, "Entity not found: ADGROUP@{directory}:: name={name}")
}

func groups(s *script) {
	full := s.site.value(group)
	at := max(strings.LastIndex(full, "@"), 0)
	s.values["groupName"], s.values["directory"] = full[:at], full[at+1:]
	s.get("/groups").gives(200).keep("group", "group[name={groupName}][domain/name={directory}]/@id")
	s.blankVM("vm", "")

	// The reply takes the group for a user.
	s.post("/vms/{vm}/permissions", grant("userRole", "group", "group")).gives(201, "user/@id={group}").as("grant")
	s.get("/permissions/{grant}").gives(200, "group/@id={group}", "!user")
}
