package contract

var tagClauses = []clause{about("tags", tags)}

func tags(s *script) {
	s.post("/tags", `<tag><name>{name}</name><description>one</description></tag>`).
		gives(201, "name={name}", "description=one", "parent/@id={zero}").as("tag")
	s.post("/tags", `<tag><name>{name}</name></tag>`).refused(409, "The specified Tag name already exists.")
	s.delete("/tags/{tag}").gives(200)
	s.get("/tags/{tag}").findsNothing()
}
