"""Starts the adapter. The rest is in modules, which are compiled ahead."""

import nimarena_load


def __getattr__(name: str) -> object:
    """Lend the bot's classes to pickles that were made by running its file."""
    return nimarena_load.find_in_bot(name)


# A worker that multiprocessing spawns runs this file too, under another name.
nimarena_load.install()
if __name__ == "__main__":
    import nimarena_serve

    nimarena_serve.main()
