import molt.*;

/** A component whose actor has a place. The engine calls the methods that its subclasses override. **/
class Piece extends Component {
	public var at(default, null):Transform;

	override function init() {
		at = actor.require(Transform);
	}
}
