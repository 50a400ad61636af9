package pack

// The file packs/NAME/pack.lock, which pins a copied pack.
#Lock: {
	schema!: "reviewctl/pack/v1"
	// The git URL, and the tag, branch or commit that was asked for.
	source!: string & !=""
	ref!:    string & !=""
	commit!: string & =~"^[0-9a-f]{40,64}$"
	// A hash of all of the copy, and one of each file by its path in the policy folder.
	digest!: string
	files!: [string]: string
}
