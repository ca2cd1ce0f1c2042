from games.lessons.picture import Picture as Picture
from games.lessons.picture import picture as picture
