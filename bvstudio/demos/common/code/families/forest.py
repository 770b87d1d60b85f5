"""The lines of a random forest."""

from bvstudio.demos.common.code.families import Fitting
from bvstudio.demos.core.script import Script
from bvstudio.engine.models.forest import Forest
from bvstudio.text import tr

_TEMPLATE = """
random = np.random.RandomState($seed)

def fit(X, y, trees=$trees, max_depth=$max_depth, feature_share=$feature_share):
    tried = max(round(feature_share * X.shape[1]), 1)
    forest = RandomForestRegressor(trees, max_features=tried, random_state=random)  #unless classes
    forest = RandomForestClassifier(trees, max_features=tried, random_state=random)  #if classes
    forest.set_params(max_depth=max_depth)  #if max_depth
    forest.set_params(min_samples_split=len(y) + 1)  #unless max_depth
    scaler = StandardScaler().fit(X)
    forest.fit(scaler.transform(X), y)

    def predict(X):  #unless classes
        return forest.predict(scaler.transform(X)) if len(X) else np.empty(0)  #unless classes
    def shares(X):  #if classes
        found = np.zeros((len(X), $classes))  #if classes
        if len(X):  #if classes
            found[:, forest.classes_] = forest.predict_proba(scaler.transform(X))  #if classes
        return found  #if classes

    return SimpleNamespace(predict=predict)  #unless classes
    return classifier(shares)  #if classes
"""


def write(script: Script, model: Forest, fitting: Fitting) -> None:
    comment = tr("This forest draws its own rows and features, so it agrees up to chance.")
    script.add(comment, _TEMPLATE, **vars(model), classes=fitting.classes)


def effort(model: Forest) -> int:
    """The time of one fit, against a plain polynomial's."""
    return 10 + 4 * model.trees
