import { Playground } from "./playground";
import { Store } from "./project/store";
import { byId } from "./ui/dom";
import { makeSplit } from "./ui/split";

makeSplit(byId("panes"), byId("split"));
void Store.open().then((store) => new Playground(store).open(location.hash.slice(1)));
