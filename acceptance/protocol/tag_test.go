package protocol

func init() {
	register("zvirt_tag", Case{
		Name:  "renamed and moved",
		Given: `resource "zvirt_tag" "parent" { name = "all" }`,
		Steps: []string{`name = "prod"`, `
			name        = "live"
			description = "Рабочие"
			parent_id   = zvirt_tag.parent.id`,
		},
	})
}
