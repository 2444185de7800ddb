import io
import zipfile


def load_release(content, folder):
    """The final labels and the annotations, as the Hugging Face library loads them."""
    import datasets

    datasets.config.HF_HUB_OFFLINE = True
    zipfile.ZipFile(io.BytesIO(content)).extractall(folder / "release")
    final, answers = (
        datasets.load_dataset(str(folder / "release"), name, cache_dir=str(folder / "cache"))
        for name in (None, "annotations")
    )
    return final, answers["train"]
