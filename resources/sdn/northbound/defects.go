package northbound

import (
	"terraform-provider-zvirt/schema"
)

// Defects is an attribute that says what keeps traffic from flowing although no setting differs. A refresh fills it, and
// every plan has it null. So a plan shows the defects, and has an update in which to mend them.
type Defects = schema.Set[string]

// DefectsAttr declares it.
func DefectsAttr(field *Defects) *schema.Attribute {
	return schema.Attr(field, "defects", "What a refresh has found to keep traffic from flowing as the manifest says. "+
		"The next apply mends it. Null when all is well.", schema.Computed)
}

// DefectsOf returns null for none.
func DefectsOf(found []string) Defects {
	if len(found) == 0 {
		return Defects{}
	}
	return schema.SetOf(found)
}
